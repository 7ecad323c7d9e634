#include "game/life/chains.h"

#include <algorithm>

#include "game/scoring/benson.h"

namespace goband {

int wide_space(Size size) { return std::clamp(size.width * size.height / 5, 14, 30); }

Chains::Chains(const Board& board) : index_(board.size(), -1) {
  for (const Point point : board.points()) {
    if (!board.at(point) || index_[point] >= 0) continue;
    Chain chain{*board.at(point), board.chain(point)};
    for (const Point stone : chain.stones) {
      index_[stone] = static_cast<int>(chains_.size());
      for (const Point next : board.neighbours(stone)) {
        if (!board.at(next) && std::ranges::count(chain.liberties, next) == 0) {
          chain.liberties.push_back(next);
        }
      }
    }
    chains_.push_back(std::move(chain));
  }
  for (const Colour colour : both_colours) {
    for (const Point stone : pass_alive(board, colour).stones)
      chains_[index_[stone]].is_pass_alive = true;
    find_open_spaces(board, colour);
  }
}

void Chains::find_open_spaces(const Board& board, Colour colour) {
  Grid<bool> passable(board.size(), true);
  for (const Chain& chain : chains_) {
    if (chain.colour == colour) continue;
    for (const Point point : chain.stones) passable[point] = false;
    for (const Point point : chain.liberties) passable[point] = false;
  }
  int spaces = 0;
  for (const Chain& chain : chains_) {
    if (chain.colour != colour || chain.open_space != 0) continue;
    const auto reach = spread(board.size(), chain.stones,
                              [&](Point /*from*/, Point to) -> bool { return passable[to]; });
    const auto room = std::ranges::count_if(reach, [&](Point point) { return !board.at(point); });
    if (room < wide_space(board.size())) continue;
    ++spaces;
    for (const Point point : reach) {
      if (board.at(point)) chains_[index_[point]].open_space = spaces;
    }
  }
}

}  // namespace goband
