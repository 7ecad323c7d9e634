#include "game/scoring/dead_stones.h"

#include "game/scoring/playouts.h"

namespace goband {
namespace {

using Ownership = Grid<ByColour<int>>;

// Shares of the playouts, in per cent.
constexpr int likely = 55;
constexpr int firm = 75;

// Fewer points than this, held by one player, are usual among unfilled neutral points.
constexpr std::size_t smallest_territory = 3;

int mean_share(const Ownership& owned, const std::vector<Point>& points, Colour colour) {
  int sum = 0;
  for (const Point point : points) sum += owned[point][colour];
  return sum / static_cast<int>(points.size());
}

bool any_touches(const StoneGrid& stones, const std::vector<Point>& points, Colour colour) {
  return std::ranges::any_of(points, [&](Point point) { return touches(stones, point, colour); });
}

// With most of the board still to be played for, playouts say nothing about life and death.
bool is_barely_begun(const StoneGrid& stones, const Ownership& owned) {
  const auto points = points_of(stones.size());
  const auto decided = std::ranges::count_if(points, [&](Point point) {
    return stones[point] || std::max(owned[point].black, owned[point].white) >= firm;
  });
  return 3 * decided < 2 * std::ssize(points);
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

// A space that both colours touch is counted for neither. That is as it should be if all of it
// lies along the stones, as neutral points do; otherwise somebody has left a gap.
std::vector<Point> open_border(const StoneGrid& living, const Ownership& owned) {
  const Size size = living.size();
  Grid<bool> open(size);
  for (const auto& space : parts_of(size, [&](Point point) { return !living[point]; }).members) {
    for (const Colour colour : both_colours) {
      const Colour other = opponent(colour);
      if (!any_touches(living, space, colour) || !any_touches(living, space, other)) continue;
      Grid<bool> is_held(size);
      for (const Point point : space) {
        is_held[point] = owned[point][colour] >= firm && !touches(living, point, other);
      }
      for (const auto& held : parts_of(size, [&](Point point) { return is_held[point]; }).members) {
        if (held.size() < smallest_territory) continue;
        for (const Point point : held) {
          for (const Point next : neighbours_of(point, size)) {
            if (!living[next] && !is_held[next]) open[next] = true;
          }
        }
      }
    }
  }
  return points_where(size, [&](Point point) { return open[point]; });
}

}  // namespace

Estimate estimate_dead_stones(const Board& board) {
  const Size size = board.size();
  const Ownership owned = ownership(board);
  const StoneGrid stones = grid_of(board);
  const StoneGrid living = is_barely_begun(stones, owned) ? stones : survivors(stones, owned);
  return {points_where(size, [&](Point point) { return stones[point] != living[point]; }),
          open_border(living, owned)};
}

}  // namespace goband
