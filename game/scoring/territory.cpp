#include "game/scoring/territory.h"

#include "game/scoring/eye_space.h"

namespace goband {
namespace {

// Is this a gap of one point in a wall, or between it and the edge, that is safe to leave open?
// It is if the opponent, pushing in from one side, can be blocked on the other.
bool is_gate(const StoneGrid& living, Point point, Colour colour) {
  if (living[point]) return false;
  const Size size = living.size();
  for (const Point along : {Point{0, 1}, Point{1, 0}, Point{0, -1}, Point{-1, 0}}) {
    for (const int side : {-1, 1}) {
      const auto at = [&](int forward, int aside) {
        return Point{point.column + forward * along.column + aside * side * along.row,
                     point.row + forward * along.row + aside * side * along.column};
      };
      const auto ours = [&](Point p) { return size.contains(p) && living[p] == colour; };
      const auto clear = [&](Point p) { return size.contains(p) && living[p] != opponent(colour); };
      if (!ours(at(1, 0)) || !clear(at(0, 1))) continue;
      const bool at_edge = !size.contains(at(-1, 0));
      if (!at_edge && !ours(at(-1, 0))) continue;
      if (!at_edge && !size.contains(at(0, -1))) return true;
      const bool can_block = clear(at(1, 1)) && (at_edge || clear(at(-1, 1)));
      if (can_block && (ours(at(1, 1)) || clear(at(0, -1)))) return true;
    }
  }
  return false;
}

// The points that a colour's stones stand on or can walk to. They enter the opponent's gates, but
// do not pass them.
std::vector<Point> reach(const StoneGrid& living, std::vector<Point> starts, Colour colour) {
  return spread(living.size(), std::move(starts), [&](Point from, Point to) {
    return living[to] != opponent(colour) && !is_gate(living, from, opponent(colour));
  });
}

Grid<bool> sheltered_points(const StoneGrid& living, Colour colour) {
  const Colour other = opponent(colour);
  const auto theirs = points_where(living.size(), [&](Point p) { return living[p] == other; });
  Grid<bool> sheltered(living.size(), true);
  for (const Point point : reach(living, theirs, other)) sheltered[point] = false;
  return sheltered;
}

// One colour's eye spaces, and what each is worth.
class Eyes {
 public:
  Eyes(const StoneGrid& stones, const StoneGrid& living, Colour colour)
      : stones_(stones),
        living_(living),
        colour_(colour),
        size_(living.size()),
        sheltered_(sheltered_points(living, colour)),
        spaces_(parts_of(size_, [&](Point point) { return sheltered_[point] && !living[point]; })) {
    for (const auto& members : spaces_.members) {
      std::vector<EyePoint> space;
      for (const Point point : members) {
        space.push_back({point, touches(living, point, colour), stones[point] == opponent(colour),
                         !hanging_from(point).empty()});
      }
      values_.push_back(eye_value(space));
    }
  }

  // Stones that both players left on the board, though they cannot make two eyes, are in seki.
  bool is_in_seki(Point point) const {
    const int space = spaces_.number[point];
    if (values_[space] >= 2) return false;
    return eyes_among(reach(living_, {point}, colour_)) < 2;
  }

  // Stones with no eye of their own hang from this point, or from a dead stone beside it, so that
  // their owner has to play here in the end.
  bool must_be_filled(Point point) const {
    return holds_eyeless_stones(point) ||
           std::ranges::any_of(neighbours_of(point, size_), [&](Point next) {
             return stones_[next] == opponent(colour_) && !living_[next] &&
                    holds_eyeless_stones(next);
           });
  }

 private:
  // What falls apart without this point: for each chain beside it that has no other way to all
  // its neighbours, the points that the chain can still get to.
  std::vector<std::vector<Point>> hanging_from(Point point) const {
    const auto sides = neighbours_of(point, size_);
    std::vector<std::vector<Point>> pieces;
    for (const Point side : sides) {
      if (living_[side] != colour_) continue;
      auto piece = spread(size_, {side}, [&](Point from, Point to) {
        if (to == point || living_[to] == opponent(colour_)) return false;
        return !is_gate(living_, from, opponent(colour_));
      });
      const auto is_joined = [&](Point other) { return std::ranges::count(piece, other) > 0; };
      if (std::ranges::all_of(sides, is_joined)) break;
      pieces.push_back(std::move(piece));
    }
    return pieces;
  }

  bool holds_eyeless_stones(Point point) const {
    return std::ranges::any_of(hanging_from(point),
                               [&](const auto& piece) { return eyes_among(piece) == 0; });
  }

  int eyes_among(const std::vector<Point>& points) const {
    std::vector<bool> counted(spaces_.count());
    int eyes = 0;
    for (const Point point : points) {
      const int space = spaces_.number[point];
      if (space == Parts::none || counted[space]) continue;
      counted[space] = true;
      eyes += values_[space];
    }
    return eyes;
  }

  const StoneGrid& stones_;
  const StoneGrid& living_;
  Colour colour_;
  Size size_;
  Grid<bool> sheltered_;
  Parts spaces_;
  std::vector<int> values_;
};

}  // namespace

Stones surrounded(const StoneGrid& living) {
  const Size size = living.size();
  const Parts spaces = parts_of(size, [&](Point point) { return !living[point]; });
  std::vector<ByColour<bool>> walls(spaces.count());
  for (const Point point : points_of(size)) {
    if (!living[point]) continue;
    for (const int space : spaces.beside({point})) walls[space][*living[point]] = true;
  }
  Stones owned;
  for (const Point point : points_of(size)) {
    if (living[point]) continue;
    const auto [black, white] = walls[spaces.number[point]];
    if (black != white) owned[black ? Colour::black : Colour::white].push_back(point);
  }
  return owned;
}

Stones japanese_territory(const StoneGrid& stones, const StoneGrid& living) {
  Stones owned = surrounded(living);
  for (const Colour colour : both_colours) {
    const Eyes eyes(stones, living, colour);
    std::erase_if(owned[colour], [&](Point point) {
      return eyes.is_in_seki(point) || eyes.must_be_filled(point);
    });
  }
  return owned;
}

}  // namespace goband
