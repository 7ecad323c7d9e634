#include "game/scoring/territory.h"

#include "game/scoring/grid.h"

namespace goband {

Stones surrounded(const Board& living) {
  const Parts spaces = parts_of(living, [&](Point point) { return !living.at(point); });
  std::vector<ByColour<bool>> touches(spaces.count());
  for (const Point point : living.points()) {
    if (!living.at(point)) continue;
    for (const int space : parts_beside(living, spaces, {point})) {
      touches[space][*living.at(point)] = true;
    }
  }
  Stones owned;
  for (const Point point : living.points()) {
    if (living.at(point)) continue;
    const auto [black, white] = touches[spaces.number[point]];
    if (black != white) owned[black ? Colour::black : Colour::white].push_back(point);
  }
  return owned;
}

Stones japanese_territory(const Board& /*board*/, const Board& living) {
  Stones owned = surrounded(living);
  for (const Colour colour : both_colours) {
    Grid<bool> is_owned;
    for (const Point point : owned[colour]) is_owned[point] = true;
    const Parts groups = parts_of(
        living, [&](Point point) { return is_owned[point] || living.at(point) == colour; });
    std::vector<int> room(groups.count());
    for (const Point point : owned[colour]) ++room[groups.number[point]];
    std::erase_if(owned[colour], [&](Point point) { return room[groups.number[point]] < 2; });
  }
  return owned;
}

}  // namespace goband
