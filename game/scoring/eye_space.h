// How many eyes a space inside a group is worth.
#pragma once

#include <vector>

#include "game/point.h"

namespace goband {

struct EyePoint {
  Point point{};
  bool touches_wall = false;
  bool holds_invader = false;
  bool is_false = false;  // no eye can include it
};

// The eyes, up to two, that the owner makes by moving first, if the wall cannot be captured.
// A space too large to search is worth two.
int eye_value(const std::vector<EyePoint>& space);

}  // namespace goband
