// Which group a problem is about, when its setter does not say.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "game/life/solver.h"

namespace goband {

enum class LifeGoal : std::uint8_t { kill, live, ko, unstated };

struct TargetGuess {
  std::optional<Point> target{};       // none if no stones that suit the goal are in any danger
  LifeGoal goal = LifeGoal::unstated;  // as given; if that was unstated, as the target suggests
  bool is_clear = false;               // if not, ask the setter
  std::vector<Point> rivals{};         // a stone of each other chain that may be meant
};

// The largest endangered chain whose fate depends on who moves first.
TargetGuess guess_target(const Board& board, Colour to_play, LifeGoal goal,
                         const SolverBudget& budget = {});

}  // namespace goband
