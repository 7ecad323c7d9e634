// Who ends up with each point when a position is played out many times by quick, plausible moves.
#pragma once

#include "game/scoring/grid.h"

namespace goband {

constexpr int always = 100;

// For each point, the percentage of playouts that give it to each colour. Whole numbers and a
// fixed seed make it the same on every machine.
Grid<ByColour<int>> ownership(const Board& board);

}  // namespace goband
