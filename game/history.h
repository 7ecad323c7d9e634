// The turns of a game from its first position, and what may legally follow them.
#pragma once

#include <cstdint>
#include <expected>
#include <string_view>
#include <vector>

#include "game/board.h"
#include "game/rules.h"

namespace goband {

constexpr int max_moves = 5000;

// A move with its outcome, so that replaying it needs no rules.
struct Turn {
  Move move{};
  Removal removal{};

  bool operator==(const Turn&) const = default;
};

struct Illegal {
  enum class Reason : std::uint8_t { off_board, occupied, suicide, ko, superko };

  Reason reason = Reason::off_board;
  int repeats = 0;  // for ko and superko: the position after this many turns would return

  bool operator==(const Illegal&) const = default;
};

std::string_view name_of(Illegal::Reason reason);  // "off-board", "ko"

class History {
 public:
  explicit History(const Board& start = Board());

  const Board& start() const { return start_; }
  const Board& board() const { return board_; }
  const std::vector<Turn>& turns() const { return turns_; }
  int length() const { return static_cast<int>(turns_.size()); }
  // The stones that each colour has taken. A suicide gives them to the opponent.
  ByColour<int> prisoners() const { return prisoners_; }

  // Judges a move of either colour: whose turn it is, is the caller's business.
  std::expected<Turn, Illegal> judge(Move move, const Rules& rules) const;
  void append(Turn turn);
  // The game as it stood after its first `length` turns.
  History until(int length) const;

  // Does turn `index` (from 0) take one stone that could take it straight back, but for ko?
  bool takes_ko(int index) const { return takes_ko_[index]; }
  // How often the present position has stood since the last pass, this time included.
  int appearances_since_pass() const;

  bool operator==(const History&) const = default;

 private:
  std::optional<Illegal> repetition(const Move& move, const Removal& removal,
                                    Repetition rule) const;

  Board start_;
  Board board_;
  std::vector<Turn> turns_;
  std::vector<std::uint64_t> hashes_before_;  // one for each turn
  std::vector<bool> takes_ko_;
  ByColour<int> prisoners_;
};

}  // namespace goband
