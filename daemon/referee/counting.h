// From two passes to a result.
#pragma once

#include "daemon/referee/sitting.h"
#include "game/scoring/count.h"

namespace goband {

Count count_of(const Game& game, std::span<const Point> dead);

// Proposes a count, or ends the game if it was being played out.
void begin_count(Sitting& sitting);
void mark_stones(Sitting& sitting, Colour seat, const Order& order);
void accept_count(Sitting& sitting, const Request& request, Colour seat);
void resume(Sitting& sitting, Colour seat);
void finish_by_count(Sitting& sitting, const std::vector<Point>& dead);

}  // namespace goband
