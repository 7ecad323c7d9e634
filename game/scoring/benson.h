// Benson's algorithm: what a player keeps even by passing for ever, if suicide is forbidden.
#pragma once

#include <vector>

#include "game/board.h"

namespace goband {

struct PassAlive {
  std::vector<Point> stones{};  // that no sequence of the opponent's moves can capture
  // Enclosed by those stones, with no room for the opponent to live. Any stones there are included.
  std::vector<Point> territory{};
};

PassAlive pass_alive(const Board& board, Colour colour);

}  // namespace goband
