#include "protocol/notation/move_line.h"

#include "protocol/notation/move_row.h"
#include "protocol/notation/scan.h"
#include "protocol/text.h"

namespace goband {
namespace {

// Programs break lines somewhere between these widths.
constexpr std::size_t narrowest_wrap = 60;
constexpr std::size_t widest_wrap = 80;
// Text that begins this far in, under a table's heading, goes on with a note.
constexpr std::size_t notes_indent = 16;

// Is `line` the end of a sentence, as in "... or I shall have to" and then "resign."?
bool ends_wrapped_sentence(std::string_view previous, std::string_view line) {
  previous = trim(previous);
  if (previous.empty() || previous.size() > widest_wrap) return false;
  if (!is_letter(previous.back()) && previous.back() != ',') return false;
  if (std::string_view order = previous; take_words(order, "new game")) return false;
  line = trim(line);
  return previous.size() + 1 + line.substr(0, line.find(' ')).size() > narrowest_wrap;
}

bool is_in_notes_column(std::string_view line) {
  const std::string_view indent = line.substr(0, line.find_first_not_of(" \t"));
  return indent.size() >= notes_indent || indent.contains("\t\t");
}

bool is_played(const MoveRow& row, RowPlace place) {
  const WrittenMove& last = row.moves.back();
  const bool goes_on_with_points = !read_run(last.note).empty();
  if (row.is_note_marked) return last.number || !goes_on_with_points;
  if (std::string_view note = last.note;
      goes_on_with_points || take_words(note, "or") || take_any(note, ",:?")) {
    return false;
  }
  return last.number && (place == RowPlace::in_table || row.moves.size() == 2);
}

}  // namespace

std::vector<WrittenMove> read_played_moves(std::string_view own_text) {
  std::vector<WrittenMove> moves;
  RowPlace place = RowPlace::anywhere;
  std::string_view prose;  // the line before, if it was no move
  int line_number = 0;
  for (const std::string_view line : lines_of(own_text)) {
    ++line_number;
    auto row = read_move_row(line, place);
    if (row && !is_played(*row, place)) row.reset();
    const bool is_note = place == RowPlace::in_table && is_in_notes_column(line);
    if (row && !row->moves[0].number && (is_note || ends_wrapped_sentence(prose, line))) {
      row.reset();
    }
    prose = row ? std::string_view() : line;
    if (row) {
      for (WrittenMove& move : row->moves) {
        move.line = line_number;
        moves.push_back(std::move(move));
      }
    } else if (is_table_heading(line)) {
      place = RowPlace::in_table;
      prose = {};
    } else if (!is_note && !is_rule_or_blank(line)) {
      place = RowPlace::anywhere;
    }
  }
  return moves;
}

}  // namespace goband
