// Lets a test speak in pictures and in points such as "D4".
#pragma once

#include <optional>
#include <ostream>
#include <sstream>
#include <string>
#include <vector>

#include "game/board.h"

namespace goband {

// Rows from the top: X is black, O is white, blanks are skipped and anything else is empty.
inline Board picture(std::vector<std::string> rows) {
  for (auto& row : rows) std::erase(row, ' ');
  Board board(Size{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
  for (const Point point : board.points()) {
    const char glyph = rows[point.row][point.column];
    if (glyph == 'X') board.set(point, Colour::black);
    if (glyph == 'O') board.set(point, Colour::white);
  }
  return board;
}

// A point in standard numbering.
inline Point vertex(const std::string& name, Size size) {
  return {name[0] - 'A' - (name[0] > 'I' ? 1 : 0), size.height - std::stoi(name.substr(1))};
}

inline std::vector<Point> vertices(const std::string& names, Size size) {
  std::vector<Point> points;
  std::istringstream words(names);
  for (std::string name; words >> name;) points.push_back(vertex(name, size));
  return points;
}

// "E5 pass D4": colours alternate, Black first.
inline std::vector<Move> alternating(const std::string& names, Size size) {
  std::vector<Move> moves;
  std::istringstream words(names);
  for (std::string name; words >> name;) {
    moves.push_back({moves.size() % 2 == 0 ? Colour::black : Colour::white});
    if (name != "pass") moves.back().point = vertex(name, size);
  }
  return moves;
}

inline std::ostream& operator<<(std::ostream& out, Point point) {
  return out << "(" << point.column << "," << point.row << ")";
}

inline std::ostream& operator<<(std::ostream& out, const Board& board) {
  for (const Point point : board.points()) {
    const auto stone = board.at(point);
    out << (point.column == 0 ? "\n" : " ") << (!stone ? '.' : *stone == Colour::black ? 'X' : 'O');
  }
  return out;
}

}  // namespace goband
