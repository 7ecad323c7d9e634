// Sets of points in a rectangle of at most 128, one bit to a point.
#pragma once

#include <bit>
#include <cstdint>

namespace goband {

__extension__ using Bits = unsigned __int128;

constexpr int max_grid_points = 128;

constexpr std::uint64_t low_half(Bits bits) { return static_cast<std::uint64_t>(bits); }
constexpr std::uint64_t high_half(Bits bits) { return static_cast<std::uint64_t>(bits >> 64); }
constexpr Bits first_of(Bits bits) { return bits & -bits; }
constexpr bool is_several(Bits bits) { return (bits & (bits - 1)) != 0; }
constexpr bool is_single(Bits bits) { return bits != 0 && !is_several(bits); }

// Our sets are sparse, and without a special instruction this beats std::popcount on them.
constexpr int count_of(Bits bits) {
  int count = 0;
  for (std::uint64_t half : {low_half(bits), high_half(bits)}) {
    for (; half != 0; half &= half - 1) ++count;
  }
  return count;
}

class BitGrid {
 public:
  BitGrid() = default;
  BitGrid(int width, int height) : width_(width) {
    for (int index = 0; index < width * height; ++index) {
      if (index % width != 0) has_left_ |= Bits{1} << index;
    }
  }

  Bits at(int column, int row) const { return Bits{1} << (row * width_ + column); }

  // The points next to any of these. It may hold bits below the last row, so mask it.
  Bits beside(Bits bits) const {
    const int row = width_ & 63;  // tells the compiler that no shift crosses a whole word
    return ((bits << 1) & has_left_) | ((bits & has_left_) >> 1) | (bits << row) | (bits >> row);
  }

  // The seeds, and all of `within` that is joined to them.
  Bits flood(Bits seeds, Bits within) const {
    while (true) {
      const Bits grown = seeds | (beside(seeds) & within);
      if (grown == seeds) return seeds;
      seeds = grown;
    }
  }

 private:
  int width_ = 0;
  Bits has_left_ = 0;
};

}  // namespace goband
