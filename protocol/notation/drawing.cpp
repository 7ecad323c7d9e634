#include "protocol/notation/drawing.h"

#include <fmt/core.h>

#include <algorithm>

#include "game/handicap.h"
#include "protocol/notation/point_text.h"

namespace goband {
namespace {

char net_grid_glyph(Point point, Size size) {
  const bool is_on_side = point.column == 0 || point.column == size.width - 1;
  const bool is_on_end = point.row == 0 || point.row == size.height - 1;
  if (is_on_side == is_on_end) return '+';
  return is_on_side ? '|' : '-';
}

char glyph_at(Point point, const Board& board, Numbering numbering, const Marks& marks,
              const std::vector<Point>& stars) {
  const auto mark = std::ranges::find(marks.glyphs, point, &std::pair<Point, char>::first);
  if (mark != marks.glyphs.end()) return mark->second;
  if (const auto stone = board.at(point)) return *stone == Colour::black ? 'X' : 'O';
  const bool is_star = std::ranges::find(stars, point) != stars.end();
  if (numbering == Numbering::standard) return is_star ? '+' : '.';
  return is_star ? '*' : net_grid_glyph(point, board.size());
}

}  // namespace

std::string draw_board(const Board& board, Numbering numbering, const Marks& marks) {
  const Size size = board.size();
  const std::vector<Point> stars = star_points(size);
  std::string letters = "   ";
  for (int column = 0; column < size.width; ++column) letters += {' ', column_letter(column)};
  letters += '\n';

  std::string drawing = letters;
  for (int row = 0; row < size.height; ++row) {
    const int label = row_label(row, size, numbering);
    drawing += fmt::format("{:3}", label);
    char gap = ' ';
    for (int column = 0; column < size.width; ++column) {
      const bool is_last_move = marks.last_move == Point{column, row};
      drawing += is_last_move ? '(' : gap;
      drawing += glyph_at({column, row}, board, numbering, marks, stars);
      gap = is_last_move ? ')' : ' ';
    }
    if (numbering == Numbering::standard) {
      drawing += fmt::format("{}{}", gap, label);
    } else if (gap != ' ') {
      drawing += gap;
    }
    drawing += '\n';
  }
  return numbering == Numbering::standard ? drawing + letters : drawing;
}

}  // namespace goband
