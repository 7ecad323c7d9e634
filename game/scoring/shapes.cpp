#include "game/scoring/shapes.h"

#include <bitset>
#include <string_view>

namespace goband {
namespace {

constexpr int largest_dead_shape = 6;
using Shape = Spots<largest_dead_shape + 2>;

int sides_within(const Shape& shape, Spot spot) {
  return static_cast<int>(
      std::ranges::count_if(side_steps, [&](int step) { return shape.contains(spot + step); }));
}

// As an eye space it yields one eye: the square of four, or a shape with a point that touches all
// the others, but for the far corner of a square.
bool is_dead_shape(const Shape& shape) {
  int most = 0;
  int contacts = 0;
  for (const Spot spot : shape) {
    most = std::max(most, sides_within(shape, spot));
    contacts += sides_within(shape, spot);
  }
  const bool has_square = contacts / 2 == shape.size();
  return most == shape.size() - (has_square ? 2 : 1);
}

// Three rows of three around the move. X and O are stones of either colour, x is anything but O,
// o anything but X, and # the edge. These are the kinds of shape that MoGo's playouts made known.
constexpr std::string_view contact_shapes[] = {
    "XOX...???", "XO....?.?", "XO?X..?.?", "XOO...?.?",               // hane
    "XO?O..?x?", "XO?O.X?x?", "XO?O.x?.?", "?X?O.Oxxx",               // cuts
    "X.?O.?###", "?X?o.O###", "?XO?.?###", "?OX?.x###", "?OXX.O###",  // on the edge
};

constexpr int ring_size = 8;
constexpr std::array<int, ring_size> ring_in_shape = {0, 1, 2, 5, 8, 7, 6, 3};
constexpr std::array<int, ring_size> ring_steps = {
    -spot_stride - 1, -spot_stride, -spot_stride + 1, 1,
    spot_stride + 1,  spot_stride,  spot_stride - 1,  -1};

using RingTable = std::bitset<1U << (2 * ring_size)>;

bool fits(char glyph, Cell cell, Cell x) {
  switch (glyph) {
    case 'X':
      return cell == x;
    case 'O':
      return cell == opponent(x);
    case 'x':
      return cell == x || cell == Cell::empty;
    case 'o':
      return cell == opponent(x) || cell == Cell::empty;
    case '.':
      return cell == Cell::empty;
    case '#':
      return cell == Cell::edge;
    default:
      return true;
  }
}

void add_shape(RingTable& table, std::string_view shape, int turn, int direction, Cell x) {
  std::vector<unsigned> rings = {0};
  for (int place = 0; place < ring_size; ++place) {
    const char glyph = shape[ring_in_shape[(ring_size + turn + direction * place) % ring_size]];
    std::vector<unsigned> longer;
    for (const unsigned ring : rings) {
      for (const Cell cell : {Cell::black, Cell::white, Cell::empty, Cell::edge}) {
        if (fits(glyph, cell, x)) longer.push_back(ring << 2U | static_cast<unsigned>(cell));
      }
    }
    rings = std::move(longer);
  }
  for (const unsigned ring : rings) table.set(ring);
}

RingTable contact_table() {
  RingTable table;
  for (const std::string_view shape : contact_shapes) {
    for (int turn = 0; turn < ring_size; turn += 2) {
      for (const int direction : {1, -1}) {
        for (const Cell x : {Cell::black, Cell::white}) add_shape(table, shape, turn, direction, x);
      }
    }
  }
  return table;
}

}  // namespace

bool fills_own_eye(const QuickBoard& board, Spot spot, Cell stone) {
  Spots<2> chains;
  for (const int step : side_steps) {
    const Spot side = spot + step;
    if (board.at(side) == Cell::edge) continue;
    if (board.at(side) != stone || board.in_atari(side)) return false;
    chains.add(board.head(side));
  }
  int flaws = board.sides_with(spot, Cell::edge) > 0 ? 1 : 0;
  for (const int step : corner_steps) flaws += board.at(spot + step) == opponent(stone) ? 1 : 0;
  return flaws < 2 || chains.size() == 1;
}

bool is_wasted_sacrifice(const QuickBoard& board, Spot spot, Cell stone) {
  if (board.sides_with(spot, Cell::empty) >= 2) return false;
  for (const int step : side_steps) {
    if (board.at(spot + step) == opponent(stone) && board.in_atari(spot + step)) return false;
  }
  if (board.liberties_after<2>(spot, stone).full()) return false;

  Shape lost;
  lost.add(spot);
  for (int done = 0; done < lost.size() && !lost.full(); ++done) {
    for (const int step : side_steps) {
      if (board.at(lost[done] + step) == stone) lost.add(lost[done] + step);
    }
  }
  if (lost.size() == 1) return false;
  if (lost.size() > largest_dead_shape || !is_dead_shape(lost)) return true;
  // Stones with a chain of friends at a corner are holding a boundary, not filling an eye.
  const auto has_friends = [&](Spot member) {
    return std::ranges::any_of(corner_steps, [&](int step) {
      const Spot corner = member + step;
      return board.at(corner) == stone && !lost.contains(corner) && board.chain_size(corner) > 2;
    });
  };
  return lost.size() > 2 && std::ranges::any_of(lost, has_friends);
}

Spot vital_point(const QuickBoard& board, Spot inside, Cell owner) {
  Shape space;
  space.add(inside);
  for (int done = 0; done < space.size() && !space.full(); ++done) {
    for (const int step : side_steps) {
      const Cell cell = board.at(space[done] + step);
      if (cell != owner && cell != Cell::edge) space.add(space[done] + step);
    }
  }
  if (space.size() < 3 || space.full()) return no_spot;

  Spot vital = no_spot;
  int best = 0;
  for (const Spot spot : space) {
    const int sides = sides_within(space, spot);
    if (board.at(spot) != Cell::empty || sides < 2) continue;
    // Between equals, the one that is nearer the middle, or next to an invader.
    int weight = 16 * sides + board.sides_with(spot, opponent(owner));
    for (const int step : side_steps) {
      if (space.contains(spot + step)) weight += sides_within(space, spot + step);
    }
    if (weight > best) vital = spot;
    best = std::max(best, weight);
  }
  return vital;
}

bool is_contact_shape(const QuickBoard& board, Spot spot) {
  static const RingTable table = contact_table();
  unsigned ring = 0;
  for (const int step : ring_steps)
    ring = ring << 2U | static_cast<unsigned>(board.at(spot + step));
  return table[ring];
}

}  // namespace goband
