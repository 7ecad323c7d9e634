#include "game/scoring/dead_stones.h"

#include "game/scoring/benson.h"
#include "game/scoring/grid.h"

namespace goband {

Estimate estimate_dead_stones(const Board& board) {
  Grid<bool> dead;
  for (const Colour colour : both_colours) {
    for (const Point point : pass_alive(board, colour).territory) {
      dead[point] = board.at(point) == opponent(colour);
    }
  }
  Estimate estimate{.dead = board.points()};
  std::erase_if(estimate.dead, [&](Point point) { return !dead[point]; });
  return estimate;
}

}  // namespace goband
