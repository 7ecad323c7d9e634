// The chains of a whole board, and how exposed each one is.
#pragma once

#include <array>
#include <vector>

#include "game/board.h"

namespace goband {

template <typename T>
class PointMap {
 public:
  explicit PointMap(T value = {}) { values_.fill(value); }

  T& operator[](Point point) { return values_[point.row * max_board_lines + point.column]; }
  T operator[](Point point) const { return values_[point.row * max_board_lines + point.column]; }

 private:
  std::array<T, static_cast<std::size_t>(max_board_lines) * max_board_lines> values_;
};

// The seeds, and every point that can be reached from them over points that are `passable`.
template <typename Passable>
std::vector<Point> spread(const Board& board, std::vector<Point> seeds, Passable passable) {
  PointMap<bool> seen;
  for (const Point seed : seeds) seen[seed] = true;
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    for (const Point next : board.neighbours(seeds[i])) {
      if (seen[next] || !passable(next)) continue;
      seen[next] = true;
      seeds.push_back(next);
    }
  }
  return seeds;
}

struct Chain {
  Colour colour = Colour::black;
  std::vector<Point> stones{};
  std::vector<Point> liberties{};
  bool is_pass_alive = false;
  // It can run to a wide space without touching an opposing stone. Chains that can run to the same
  // space share its number; the others have 0.
  int open_space = 0;

  bool is_strong() const { return is_pass_alive || (open_space != 0 && liberties.size() >= 3); }
};

class Chains {
 public:
  explicit Chains(const Board& board);

  const std::vector<Chain>& all() const { return chains_; }
  const Chain& at(Point stone) const { return chains_[index_[stone]]; }

 private:
  void find_open_spaces(const Board& board, Colour colour);

  std::vector<Chain> chains_;
  PointMap<int> index_{-1};
};

// How many empty points make a space too wide to be an eye space or a pocket.
int wide_space(Size size);

}  // namespace goband
