// The chains of a whole board, and how exposed each one is.
#pragma once

#include <vector>

#include "game/board.h"
#include "game/scoring/grid.h"

namespace goband {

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
  Grid<int> index_;
};

// How many empty points make a space too wide to be an eye space or a pocket.
int wide_space(Size size);

}  // namespace goband
