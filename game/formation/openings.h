// The formations of positions and of games, and the arithmetic of the table of win rates.
#pragma once

#include <cstdint>
#include <vector>

#include "game/board.h"
#include "game/formation/formation.h"
#include "game/record.h"

namespace goband {

constexpr int opening_moves = 20;

// Clockwise from the top. Only a 19x19 board has any.
std::vector<SideFormation> formations_on(const Board& board);

struct PlayedFormation {
  Colour colour;
  Formation formation;

  auto operator<=>(const PlayedFormation&) const = default;
};

// Each formation with both corners taken that stands after one of the opening moves, once, in order
// of appearance. None for a game that is not 19x19 or does not start from the empty board.
// The table of win rates counts these, for the games that have a winner.
std::vector<PlayedFormation> opening_formations(const Record& record);

struct RateInterval {
  double low = 0;
  double high = 1;
};

// The 95% Wilson score interval of a win rate; from 0 to 1 if there are no games.
RateInterval wilson_interval(std::int64_t wins, std::int64_t games);

}  // namespace goband
