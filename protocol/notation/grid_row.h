// The lines that a labelled board is made of.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace goband {

struct GridRow {
  std::optional<int> label{};
  bool is_labelled_left = false;
  std::string_view text{};  // after a label on the left
};

// A line that begins like a row of a board.
std::optional<GridRow> read_grid_row(std::string_view line);

struct RowGlyphs {
  std::string glyphs{};
  bool is_labelled_right = false;
};

// The row's points if it has `width` of them, with `decoration` read as blanks.
std::optional<RowGlyphs> glyphs_of(const GridRow& row, int width, std::string_view decoration);

struct Columns {
  int first = 0;
  int count = 0;
  bool has_i = false;

  bool operator==(const Columns&) const = default;
};

// "A B C D", with any remark well to the right of it.
std::optional<Columns> read_column_letters(std::string_view line);

// Empty, a border, or the upright strokes between two rows.
bool is_grid_filler(std::string_view line);

}  // namespace goband
