// Which points belong to whom. `living` is the last position without its dead stones.
#pragma once

#include "game/scoring/grid.h"

namespace goband {

// The empty points from which stones of one colour only can be reached, row by row from the top.
Stones surrounded(const StoneGrid& living);

// The same, less the eyes of groups in seki and the false eyes that their owner must fill.
Stones japanese_territory(const StoneGrid& stones, const StoneGrid& living);

}  // namespace goband
