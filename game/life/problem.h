// A question of life and death: what becomes of the chain of stones on one point?
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "game/board.h"

namespace goband {

enum class Fate : std::uint8_t {
  lives,    // cannot be captured, even if the attacker wins the kos; seki too
  dies,     // is captured, even if the defender wins the kos
  ko,       // goes to whoever wins the kos
  unknown,  // the solver cannot tell
};

std::string_view name_of(Fate fate);

struct LifeProblem {
  Board board{};
  Point target{};
  Colour defender = Colour::white;  // once the target is empty, it has been captured
  Colour to_play = Colour::black;
  std::optional<Point> ko_ban{};  // where `to_play` may not take back at once

  bool is_captured() const { return board.at(target) != defender; }
  // The fate that the side to play would like best, and least.
  Fate aim() const { return to_play == defender ? Fate::lives : Fate::dies; }
  Fate worst() const { return to_play == defender ? Fate::dies : Fate::lives; }

  // The position after a move or a pass by the side to play. None if the point is off the board,
  // occupied or banned, or the move is suicide. A line ends when the target is captured.
  std::optional<LifeProblem> after(std::optional<Point> point) const;

  bool operator==(const LifeProblem&) const = default;
};

// None unless there is a stone on the target.
std::optional<LifeProblem> life_problem(const Board& board, Point target, Colour to_play);

}  // namespace goband
