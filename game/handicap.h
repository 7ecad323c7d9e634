#pragma once

#include <vector>

#include "game/point.h"

namespace goband {

// The most stones that have fixed places on this board: 0, 4 or 9.
int max_fixed_handicap(Size size);

// The places that GTP gives them. Empty for fewer than two stones or more than the board takes.
std::vector<Point> fixed_handicap(Size size, int stones);

// The points that a drawn board marks.
std::vector<Point> star_points(Size size);

}  // namespace goband
