// The score of a finished game, once its dead stones are known.
#pragma once

#include <span>

#include "game/board.h"
#include "game/result.h"
#include "game/rules.h"

namespace goband {

// Only the terms that the rules count are other than zero.
struct Tally {
  int territory = 0;
  int stones = 0;
  int prisoners = 0;  // captures, dead stones and pass stones
  int compensation = 0;
  Points komi{};
  Points total{};

  bool operator==(const Tally&) const = default;
};

struct Count {
  ByColour<Tally> tally{};
  Stones territory{};  // row by row from the top; the points under dead stones are among them
  Result result{};

  bool operator==(const Count&) const = default;
};

struct CountTerms {
  Rules rules = default_rules();
  Points komi{};
  int handicap = 0;
  ByColour<int> prisoners{};  // that each colour holds before the dead stones are lifted
};

// Entries of `dead` that repeat or name no stone are ignored, as all are where the rules remove
// nothing.
Count count(const Board& board, std::span<const Point> dead, const CountTerms& terms);

// What White gets for Black's handicap stones.
int handicap_compensation(const Rules& rules, int handicap);

}  // namespace goband
