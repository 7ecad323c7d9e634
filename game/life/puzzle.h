// A problem as it is put to readers. It need not be about life and death.
#pragma once

#include <optional>
#include <string_view>

#include "game/life/target.h"

namespace goband {

struct Puzzle {
  Board board{};
  Colour to_play = Colour::black;
  LifeGoal goal = LifeGoal::unstated;
  std::optional<Point> target{};  // without one, only the setter's variations can judge
  bool accepts_ko = false;        // as the goal, or as the best that there is

  // None without a target.
  std::optional<LifeProblem> fight() const {
    return target ? life_problem(board, *target, to_play) : std::nullopt;
  }
  // For playing moves. Its target means nothing unless the puzzle has one.
  LifeProblem start() const {
    return fight().value_or(LifeProblem{.board = board, .to_play = to_play});
  }
  // Is that fate of the target good enough?
  bool is_met_by(Fate fate) const {
    return fate == start().aim() || (accepts_ko && fate == Fate::ko);
  }

  bool operator==(const Puzzle&) const = default;
};

// What follows "Black to".
constexpr std::string_view name_of(LifeGoal goal) {
  constexpr std::string_view names[] = {"kill", "live", "get a ko", "play"};
  return names[static_cast<int>(goal)];
}

}  // namespace goband
