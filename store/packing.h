// Points and turns as short text, since they are most of what a game stores.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/history.h"

namespace goband {

// Two characters to a point: "aa" is the top left.
std::string pack_points(std::span<const Point> points);
std::vector<Point> unpack_points(std::string_view packed);

// "Bpd W Baa+abba-cc ": the colour, the point unless it is a pass, then any stones captured (+)
// and sacrificed (-).
std::string pack_turns(std::span<const Turn> turns);
std::vector<Turn> unpack_turns(std::string_view packed);

}  // namespace goband
