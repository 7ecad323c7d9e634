// The referee's own opinion of which stones are dead at the end of a game.
#pragma once

#include <vector>

#include "game/board.h"

namespace goband {

struct Estimate {
  std::vector<Point> dead{};         // whole chains, row by row from the top
  std::vector<Point> open_border{};  // where a border is still open; empty in a finished game

  bool operator==(const Estimate&) const = default;
};

// The same for a position on every machine. Too slow for the network thread.
Estimate estimate_dead_stones(const Board& board);

}  // namespace goband
