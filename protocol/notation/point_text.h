// Points as people write them, in either numbering.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/point.h"

namespace goband {

// A column and a row label. Which row that is depends on the game's numbering, not the spelling.
struct WrittenPoint {
  int column = 0;
  int label = 1;
  Numbering spelling = Numbering::standard;  // number first is net

  // Off the board if the column or the label is.
  Point on(Size size, Numbering numbering) const;
  bool operator==(const WrittenPoint&) const = default;
};

char column_letter(int column);             // 'A' to 'Z' without 'I'
std::optional<int> column_of(char letter);  // in either case
int row_label(int row, Size size, Numbering numbering);

// Takes "14-R", "R-14", "R14", "r14", "14R" or "R 14" off the front of `text`, unless a letter or
// a digit follows it. Labels run from 1 to 99.
std::optional<WrittenPoint> take_point(std::string_view& text);
// The whole text is one point.
std::optional<WrittenPoint> parse_point(std::string_view text);

// "4-Q" or "Q16"; "pass" for no point.
std::string point_text(std::optional<Point> point, Size size, Numbering numbering);

}  // namespace goband
