// A value for each point of a board, and the connected parts that such values make.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "game/board.h"

namespace goband {

template <typename T>
class Grid {
 public:
  explicit Grid(const T& value = {}) { values_.fill(value); }

  T& operator[](Point point) { return values_[point.row * max_board_lines + point.column]; }
  const T& operator[](Point point) const {
    return values_[point.row * max_board_lines + point.column];
  }

 private:
  std::array<T, max_board_lines * max_board_lines> values_;
};

// The connected parts of a set of points, numbered from 0.
struct Parts {
  static constexpr int none = -1;

  Grid<int> number{none};
  std::vector<std::vector<Point>> members{};

  int count() const { return static_cast<int>(members.size()); }
};

template <typename Belongs>
Parts parts_of(const Board& board, Belongs belongs) {
  Parts parts;
  for (const Point start : board.points()) {
    if (parts.number[start] != Parts::none || !belongs(start)) continue;
    std::vector<Point> members = {start};
    parts.number[start] = parts.count();
    for (std::size_t done = 0; done < members.size(); ++done) {
      for (const Point next : board.neighbours(members[done])) {
        if (parts.number[next] != Parts::none || !belongs(next)) continue;
        parts.number[next] = parts.count();
        members.push_back(next);
      }
    }
    parts.members.push_back(std::move(members));
  }
  return parts;
}

inline Parts chains_of(const Board& board, Colour colour) {
  return parts_of(board, [&](Point point) { return board.at(point) == colour; });
}

// The numbers of the parts that lie next to any of these points, each once.
inline std::vector<int> parts_beside(const Board& board, const Parts& parts,
                                     const std::vector<Point>& points) {
  std::vector<int> found;
  for (const Point point : points) {
    for (const Point next : board.neighbours(point)) {
      const int part = parts.number[next];
      if (part != Parts::none && std::ranges::count(found, part) == 0) found.push_back(part);
    }
  }
  return found;
}

}  // namespace goband
