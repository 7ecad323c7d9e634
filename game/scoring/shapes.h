// What a player sees at a glance, without reading: eyes, vital points and good local shape.
#pragma once

#include "game/scoring/quick_board.h"

namespace goband {

// Would this fill an eye that the player has no reason to fill?
bool fills_own_eye(const QuickBoard& board, Spot spot, Cell stone);

// Would this put stones in atari to no purpose? A throw-in has one, and so has a sacrifice in a
// shape that leaves only one eye. Declining the rest is what keeps a seki standing.
bool is_wasted_sacrifice(const QuickBoard& board, Spot spot, Cell stone);

// The point that makes or prevents two eyes in a small space that `owner` encloses, or no_spot.
Spot vital_point(const QuickBoard& board, Spot inside, Cell owner);

// Is this a hane, a cut or a block, for either colour?
bool is_contact_shape(const QuickBoard& board, Spot spot);

}  // namespace goband
