// Small life-and-death positions for tests, set in the top left corner of a full board.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "game/life/solver.h"
#include "tests/support/pictures.h"

namespace goband {

// As picture(), but @ is the target, a white stone.
inline LifeProblem corner_problem(std::vector<std::string> rows, Colour to_play) {
  Point target;
  for (int row = 0; row < std::ssize(rows); ++row) {
    std::erase(rows[row], ' ');
    if (const auto column = rows[row].find('@'); column != std::string::npos) {
      target = {static_cast<int>(column), row};
      rows[row][column] = 'O';
    }
  }
  return life_problem(Board(square(19), picture(rows).stones()), target, to_play).value();
}

// The points marked * in such a picture, sorted.
inline std::vector<Point> starred(std::vector<std::string> rows) {
  std::vector<Point> points;
  for (int row = 0; row < std::ssize(rows); ++row) {
    std::erase(rows[row], ' ');
    for (int column = 0; column < std::ssize(rows[row]); ++column) {
      if (rows[row][column] == '*') points.push_back({column, row});
    }
  }
  std::ranges::sort(points);
  return points;
}

// An eye space (anything but blanks and -) at `origin`, in a solid white group with no outside
// liberties, in a solid black wall.
inline LifeProblem eye_space(const std::vector<std::string>& rows, Point origin, Colour to_play) {
  Board board(square(19));
  std::vector<Point> space;
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int column = 0; column < std::ssize(rows[row]); ++column) {
      if (rows[row][column] != '-') space.push_back({origin.column + column, origin.row + row});
    }
  }
  Point target;
  for (const Point point : board.points()) {
    int distance = max_board_lines;
    for (const Point inner : space) {
      distance = std::min(distance, std::max(std::abs(inner.column - point.column),
                                             std::abs(inner.row - point.row)));
    }
    if (distance == 1) target = point;
    if (distance == 1 || distance == 2) {
      board.set(point, distance == 1 ? Colour::white : Colour::black);
    }
  }
  return life_problem(board, target, to_play).value();
}

}  // namespace goband
