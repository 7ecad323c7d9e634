#include "protocol/notation/table_columns.h"

#include <utility>

#include "protocol/notation/scan.h"
#include "protocol/text.h"

namespace goband {
namespace {

constexpr std::size_t tab_width = 8;
constexpr std::size_t narrowest_cell = 8;

// Where `part` of the line appears on a screen.
std::size_t start_of(std::string_view part, std::string_view line) {
  std::size_t column = 0;
  for (const char c : std::string_view(line.data(), part.data())) {
    column += c == '\t' ? tab_width - column % tab_width : 1;
  }
  return column;
}

}  // namespace

TableColumns::TableColumns(std::string_view heading) {
  const auto words = words_of(heading);
  std::string_view first = words[0];
  left_ = take_colour(first).value_or(Colour::black);
  right_start_ = start_of(words.size() > 1 ? words[1] : first, heading);
  if (words.size() > 2) notes_start_ = start_of(words[2], heading);
}

void TableColumns::place(std::string_view line, MoveRow& row) {
  keep_note_apart(line, row);
  // Colours alternate from the first row, which has only to say if White begins.
  if (std::exchange(has_row_, true) || row.moves[0].colour) return;
  const bool is_right = row.moves.size() == 1 && start_of(trim(line), line) + 1 >= right_start_;
  if (is_right == (left_ == Colour::black)) row.moves[0].colour = Colour::white;
}

// "4) 3-H is expected", beyond an empty cell.
void TableColumns::keep_note_apart(std::string_view line, MoveRow& row) const {
  if (!notes_start_ || row.moves.size() != 2 || row.is_note_marked) return;
  const auto gap = trim(line).find(std::string(narrowest_cell, ' '));
  if (gap == std::string_view::npos) return;
  const std::string_view beyond = trim(trim(line).substr(gap));
  if (start_of(beyond, line) < *notes_start_ || beyond.size() <= row.moves[1].note.size()) return;
  row.moves.pop_back();
  row.moves[0].note = beyond;
}

}  // namespace goband
