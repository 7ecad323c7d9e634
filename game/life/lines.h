// Playing a problem out: the other side's reply, when to stop, and the line to show.
#pragma once

#include <optional>
#include <vector>

#include "game/life/solver.h"

namespace goband {

struct BestPlay {
  Fate fate = Fate::unknown;
  // A move that gets the fate, if one is needed; otherwise the threat that is hardest to answer.
  // None if the side to play needs no move and has no threat here, or the fate is unknown.
  std::optional<Point> move{};
};

// The refutation of a wrong move, or the strongest resistance to a right one.
BestPlay best_play(Solver& solver, const LifeProblem& problem);

// Nothing is left to show: the target is captured, the deciding ko has been taken, or the side to
// play needs no move and has no threat.
bool is_plainly_decided(Solver& solver, const LifeProblem& problem);

// Best play by both sides until it is plainly decided, or as far as the budget goes.
std::vector<Move> principal_line(Solver& solver, const LifeProblem& problem);

// Is the fate a ko that comes of bent four in the corner, now or along the principal line?
bool is_bent_four(Solver& solver, const LifeProblem& problem);

}  // namespace goband
