#include "game/scoring/dead_stones.h"

#include "game/scoring/playouts.h"
#include "game/scoring/territory.h"

namespace goband {
namespace {

using Ownership = Grid<ByColour<int>>;

// Shares of the playouts, in per cent.
constexpr int plausible = 30;
constexpr int likely = 55;
constexpr int firm = 75;

// Fewer points than this, held by one player, are usual among unfilled neutral points.
constexpr std::size_t smallest_territory = 3;
constexpr std::size_t most_shared_in_seki = 3;
constexpr std::size_t most_strays = 4;

int mean_share(const Ownership& owned, const std::vector<Point>& points, Colour colour) {
  int sum = 0;
  for (const Point point : points) sum += owned[point][colour];
  return sum / static_cast<int>(points.size());
}

bool any_touches(const StoneGrid& stones, const std::vector<Point>& points, Colour colour) {
  return std::ranges::any_of(points, [&](Point point) { return touches(stones, point, colour); });
}

// Until somebody has enclosed something, playouts say nothing about life and death.
bool is_barely_begun(const StoneGrid& stones) {
  return std::ranges::none_of(both_colours, [&](Colour colour) {
    return parts_of(stones.size(), [&](Point point) { return stones[point] != colour; }).count() >
           1;
  });
}

// Stones are lifted only from behind a closed border, so those that can walk to a survivor without
// crossing the opponent's living stones stay, whatever becomes of them in the playouts.
StoneGrid survivors(const StoneGrid& stones, const Ownership& owned) {
  const Size size = stones.size();
  StoneGrid strong(size);
  for (const Colour colour : both_colours) {
    for (const auto& chain : parts_of(size, [&](Point p) { return stones[p] == colour; }).members) {
      if (mean_share(owned, chain, opponent(colour)) > likely) continue;
      for (const Point point : chain) strong[point] = colour;
    }
  }
  StoneGrid living(size);
  for (const Colour colour : both_colours) {
    const auto starts = points_where(size, [&](Point point) { return strong[point] == colour; });
    const auto may_step = [&](Point /*from*/, Point to) { return strong[to] != opponent(colour); };
    for (const Point point : spread(size, starts, may_step)) {
      if (stones[point] == colour) living[point] = colour;
    }
  }
  return living;
}

// Of the groups with no territory and more room than a seki has, the one that is captured most
// often, if its capture is plausible.
std::vector<Point> weakest_landless_group(const StoneGrid& living, const Ownership& owned) {
  const Stones territory = surrounded(living);
  const std::size_t area = points_of(living.size()).size();
  std::vector<Point> weakest;
  int worst = plausible;
  for (const Colour colour : both_colours) {
    const Parts rooms =
        parts_of(living.size(), [&](Point point) { return living[point] != opponent(colour); });
    std::vector<std::size_t> land(rooms.count());
    for (const Point point : territory[colour]) ++land[rooms.number[point]];
    for (int room = 0; room < rooms.count(); ++room) {
      std::vector<Point> group = rooms.members[room];
      const auto empty = std::erase_if(group, [&](Point point) { return !living[point]; });
      if (group.empty() || land[room] >= 2 || empty - land[room] <= most_shared_in_seki) continue;
      if (3 * rooms.members[room].size() > 2 * area) continue;  // too free to be called enclosed
      // Playouts can build a group from a stray stone, given room. Its owner did not try.
      const int captured = std::max(mean_share(owned, group, opponent(colour)),
                                    group.size() <= most_strays ? plausible + 1 : 0);
      if (captured > worst) weakest = group;
      worst = std::max(worst, captured);
    }
  }
  return weakest;
}

std::vector<Point> beside_stones(const StoneGrid& stones, std::vector<Point> points) {
  std::erase_if(points, [&](Point point) {
    return stones[point] ||
           !(touches(stones, point, Colour::black) || touches(stones, point, Colour::white));
  });
  return points;
}

// Where the part of a space that one player holds meets the rest of it.
std::vector<Point> gaps_in(const std::vector<Point>& space, const StoneGrid& living,
                           const Ownership& owned) {
  const Size size = living.size();
  std::vector<Point> gaps;
  for (const Colour colour : both_colours) {
    Grid<bool> is_held(size);
    for (const Point point : space) {
      is_held[point] = owned[point][colour] >= firm && !touches(living, point, opponent(colour));
    }
    const Parts held = parts_of(size, [&](Point point) { return is_held[point]; });
    const auto is_large = [&](int part) { return held.members[part].size() >= smallest_territory; };
    for (const Point point : space) {
      if (!is_held[point] && std::ranges::any_of(held.beside({point}), is_large)) {
        gaps.push_back(point);
      }
    }
  }
  return gaps;
}

// A space that both colours touch is counted for neither. That is as it should be if it is a few
// neutral points; otherwise somebody has left a gap, or the space has yet to be played in.
std::vector<Point> open_border(const StoneGrid& living, const Ownership& owned) {
  const Size size = living.size();
  Grid<bool> open(size);
  for (const auto& space : parts_of(size, [&](Point point) { return !living[point]; }).members) {
    if (!any_touches(living, space, Colour::black)) continue;
    if (!any_touches(living, space, Colour::white)) continue;
    const auto gaps = gaps_in(space, living, owned);
    const auto rim = beside_stones(living, space);
    const bool is_unplayed = gaps.empty() && space.size() >= rim.size() + smallest_territory;
    for (const Point point : is_unplayed ? rim : gaps) open[point] = true;
  }
  return points_where(size, [&](Point point) { return open[point]; });
}

}  // namespace

Estimate estimate_dead_stones(const Board& board) {
  const StoneGrid stones = grid_of(board);
  if (is_barely_begun(stones)) return {.open_border = beside_stones(stones, board.points())};

  const Ownership owned = ownership(board);
  StoneGrid living = survivors(stones, owned);
  // Neither player would have passed if a group with no territory, in the middle of the other's,
  // were alive. So such a group gets less benefit of the doubt.
  for (auto group = weakest_landless_group(living, owned); !group.empty();
       group = weakest_landless_group(living, owned)) {
    for (const Point point : group) living[point].reset();
  }
  return {points_where(board.size(), [&](Point point) { return stones[point] != living[point]; }),
          open_border(living, owned)};
}

}  // namespace goband
