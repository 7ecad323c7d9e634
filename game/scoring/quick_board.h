// A board for playouts: it keeps its chains up to date, allocates nothing and knows only simple ko.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "game/board.h"

namespace goband {

// A point of a QuickBoard, which has a rim of edge cells.
using Spot = int;
constexpr Spot no_spot = 0;
constexpr int spot_stride = max_board_lines + 2;
constexpr int spot_count = spot_stride * spot_stride;
constexpr std::array<int, 4> side_steps = {-spot_stride, -1, 1, spot_stride};
constexpr std::array<int, 4> corner_steps = {-spot_stride - 1, -spot_stride + 1, spot_stride - 1,
                                             spot_stride + 1};

constexpr Spot spot_of(Point point) { return (point.row + 1) * spot_stride + point.column + 1; }

enum class Cell : std::uint8_t { black, white, empty, edge };

constexpr Cell cell_of(Colour colour) { return static_cast<Cell>(colour); }
constexpr Cell opponent(Cell stone) { return stone == Cell::black ? Cell::white : Cell::black; }

// Up to `Most` different spots; any more are dropped.
template <int Most>
class Spots {
 public:
  void add(Spot spot) {
    if (!full() && !contains(spot)) spots_[size_++] = spot;
  }
  bool contains(Spot spot) const { return std::find(begin(), end(), spot) != end(); }
  bool full() const { return size_ == Most; }
  int size() const { return size_; }
  Spot operator[](int index) const { return spots_[index]; }
  const Spot* begin() const { return spots_.data(); }
  const Spot* end() const { return spots_.data() + size_; }

 private:
  std::array<Spot, Most> spots_;
  int size_ = 0;
};

class QuickBoard {
 public:
  explicit QuickBoard(const Board& board);

  Cell at(Spot spot) const { return cells_[spot]; }
  bool has_stone(Spot spot) const { return cells_[spot] < Cell::empty; }
  int sides_with(Spot spot, Cell cell) const {
    int found = 0;
    for (const int step : side_steps) found += cells_[spot + step] == cell ? 1 : 0;
    return found;
  }
  int empty_count() const { return empty_count_; }
  Spot empty_spot(int index) const { return empties_[index]; }

  // Of the chain through a stone. Its stones form a ring, and one of them stands for it.
  Spot head(Spot stone) const { return heads_[stone]; }
  Spot next_stone(Spot stone) const { return next_[stone]; }
  int chain_size(Spot stone) const { return chains_[heads_[stone]].stones; }
  bool in_atari(Spot stone) const {
    const Chain& chain = chains_[heads_[stone]];
    return std::int64_t{chain.contacts} * chain.squares == std::int64_t{chain.sum} * chain.sum;
  }
  Spot last_liberty(Spot stone) const {
    return chains_[heads_[stone]].sum / chains_[heads_[stone]].contacts;
  }
  template <int Most>
  void add_liberties(Spot stone, Spots<Most>& found, Spot except = no_spot) const {
    Spot member = stone;
    do {
      for (const int step : side_steps) {
        if (cells_[member + step] == Cell::empty && member + step != except) {
          found.add(member + step);
        }
      }
      member = next_[member];
    } while (member != stone && !found.full());
  }

  // The liberties, up to `Most`, that a stone here would have. Only adjacent captures count.
  template <int Most>
  Spots<Most> liberties_after(Spot spot, Cell stone) const {
    Spots<Most> found;
    for (const int step : side_steps) {
      const Spot side = spot + step;
      if (at(side) == Cell::empty || (at(side) == opponent(stone) && in_atari(side))) {
        found.add(side);
      }
    }
    for (const int step : side_steps) {
      if (!found.full() && at(spot + step) == stone) add_liberties(spot + step, found, spot);
    }
    return found;
  }

  bool is_legal(Spot spot, Cell stone) const;
  // Plays a legal move, or passes with no_spot.
  void play(Spot spot, Cell stone);

 private:
  // A liberty is counted once for each stone that touches it. All are one point exactly when the
  // mean of their squares is the square of their mean.
  struct Chain {
    int stones = 0;
    int contacts = 0;
    int sum = 0;
    int squares = 0;

    void count(Spot liberty, int times) {
      contacts += times;
      sum += times * liberty;
      squares += times * liberty * liberty;
    }
  };

  void put(Spot spot, Cell stone);
  void join(Spot one, Spot other);
  void capture(Spot stone);
  void mark_empty(Spot spot);

  std::array<Cell, spot_count> cells_{};
  std::array<Spot, spot_count> heads_{};
  std::array<Spot, spot_count> next_{};
  std::array<Chain, spot_count> chains_{};
  std::array<Spot, spot_count> empties_{};
  std::array<int, spot_count> place_in_empties_{};
  int empty_count_ = 0;
  Spot ko_ = no_spot;
};

}  // namespace goband
