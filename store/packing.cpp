#include "store/packing.h"

#include <algorithm>

namespace goband {
namespace {

// A record's illegal move can be far off the board. It stays off it, in printable characters.
void append_point(std::string& packed, Point point) {
  for (const int line : {point.column, point.row}) {
    packed += static_cast<char>(std::clamp('a' + line, int{'0'}, int{'~'}));
  }
}

bool begins_with_point(std::string_view packed) { return packed.size() >= 2 && packed[0] >= '0'; }

Point take_point(std::string_view& packed) {
  const Point point{packed[0] - 'a', packed[1] - 'a'};
  packed.remove_prefix(2);
  return point;
}

void take_stones(std::string_view& packed, char sign, std::vector<Point>& stones) {
  if (!packed.starts_with(sign)) return;
  packed.remove_prefix(1);
  while (begins_with_point(packed)) stones.push_back(take_point(packed));
}

}  // namespace

std::string pack_points(std::span<const Point> points) {
  std::string packed;
  for (const Point point : points) append_point(packed, point);
  return packed;
}

std::vector<Point> unpack_points(std::string_view packed) {
  std::vector<Point> points;
  while (begins_with_point(packed)) points.push_back(take_point(packed));
  return points;
}

std::string pack_turns(std::span<const Turn> turns) {
  std::string packed;
  packed.reserve(turns.size() * 5);
  for (const auto& [move, removal] : turns) {
    packed += move.colour == Colour::black ? 'B' : 'W';
    if (move.point) append_point(packed, *move.point);
    if (!removal.captured.empty()) packed.append("+").append(pack_points(removal.captured));
    if (!removal.sacrificed.empty()) packed.append("-").append(pack_points(removal.sacrificed));
    packed += ' ';
  }
  return packed;
}

std::vector<Turn> unpack_turns(std::string_view packed) {
  std::vector<Turn> turns;
  turns.reserve(packed.size() / 4);
  while (!packed.empty()) {
    Turn& turn = turns.emplace_back();
    turn.move.colour = packed[0] == 'B' ? Colour::black : Colour::white;
    packed.remove_prefix(1);
    if (begins_with_point(packed)) turn.move.point = take_point(packed);
    take_stones(packed, '+', turn.removal.captured);
    take_stones(packed, '-', turn.removal.sacrificed);
    if (packed.starts_with(' ')) packed.remove_prefix(1);
  }
  return turns;
}

}  // namespace goband
