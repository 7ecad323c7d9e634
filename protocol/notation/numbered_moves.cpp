#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "protocol/notation/move_list.h"
#include "protocol/notation/move_row.h"
#include "protocol/notation/scan.h"
#include "protocol/notation/table_columns.h"
#include "protocol/text.h"

namespace goband {
namespace {

struct Entry {
  WrittenMove move{};
  RecordForm form = RecordForm::numbered_list;
  bool follows_in_row = false;
  bool is_plain = true;  // false if unmarked words follow, so that it may be a line of prose

  int number() const { return *move.number; }
};

void add_to_note(std::vector<Entry>& entries, std::string_view text, char joint) {
  if (entries.empty()) return;
  std::string& note = entries.back().move.note;
  if (!note.empty()) note += joint;
  note += text;
}

// Ishi's comments and variations. Returns the last line of the block that begins here, if any.
std::optional<std::size_t> ishi_block_end(const Lines& lines, std::size_t first) {
  const std::string_view opening = trim(lines[first]);
  if (opening != "COM" && opening != "VAR") return std::nullopt;
  const std::string closing = "END" + std::string(opening);
  int depth = 0;
  for (std::size_t line = first; line < lines.size(); ++line) {
    if (trim(lines[line]) == opening) ++depth;
    if (trim(lines[line]) == closing && --depth == 0) return line;
  }
  return lines.size() - 1;
}

RecordForm form_of(std::string_view line, const MoveRow& row, RowPlace place) {
  if (place == RowPlace::in_table || row.moves.size() == 2) return RecordForm::table;
  const auto words = words_of(line);
  const bool is_ishi = words.size() > 2 && words[0].size() == 1 && parse_number(words[1]);
  return is_ishi ? RecordForm::ishi : RecordForm::numbered_list;
}

// "B1 Q16", if it is one, with a blank after the colour.
std::optional<MoveRow> read_tight_row(std::string_view line) {
  line = trim(line);
  if (line.size() < 2 || !is_digit(line[1]) || (line[0] != 'B' && line[0] != 'W'))
    return std::nullopt;
  auto row = read_move_row(fmt::format("{} {}", line[0], line.substr(1)), RowPlace::anywhere);
  return row && row->moves[0].number && row->moves[0].colour ? row : std::nullopt;
}

// One such line could be two points, but hardly three that count upwards in alternate colours.
bool has_tight_rows(const Lines& lines) {
  std::optional<WrittenMove> previous;
  int in_a_row = 0;
  for (const std::string_view line : lines) {
    const auto row = read_tight_row(line);
    if (!row) continue;
    const WrittenMove& move = row->moves[0];
    const bool follows =
        previous && move.colour != previous->colour && move.number == *previous->number + 1;
    in_a_row = follows ? in_a_row + 1 : 1;
    if (in_a_row == 3) return true;
    previous = move;
  }
  return false;
}

std::vector<Entry> gather_entries(Lines& lines) {
  std::vector<Entry> entries;
  RowPlace place = RowPlace::anywhere;
  std::optional<TableColumns> columns;
  const bool is_tight = has_tight_rows(lines);
  bool follows_move = false;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const std::string_view text = trim(lines[line]);
    auto row = is_tight ? read_tight_row(text) : std::nullopt;
    if (!row) row = read_move_row(text, place);
    if (row && row->moves[0].number) {
      if (place == RowPlace::in_table) columns->place(lines[line], *row);
      const RecordForm form = form_of(text, *row, place);
      for (bool follows = false; WrittenMove & move : row->moves) {
        move.line = static_cast<int>(line);
        entries.push_back({std::move(move), form, std::exchange(follows, true),
                           row->is_note_marked || form == RecordForm::table});
      }
      follows_move = true;
    } else if (const auto last = ishi_block_end(lines, line)) {
      for (std::size_t inner = line + 1; inner <= *last; ++inner) {
        const std::string_view comment = trim(std::exchange(lines[inner], {}));
        if (text == "COM" && inner < *last) add_to_note(entries, comment, '\n');
      }
      line = *last;
    } else if (follows_move && text.starts_with("- ")) {
      add_to_note(entries, trim(text.substr(2)), ' ');
    } else if (!is_rule_or_blank(text)) {
      follows_move = false;
      if (is_table_heading(text)) {
        place = RowPlace::in_table;
        columns.emplace(lines[line]);
      } else if (!lines[line].starts_with("        ") && !lines[line].starts_with('\t')) {
        place = RowPlace::anywhere;
      }
    }
  }
  return entries;
}

bool is_same_deed(const WrittenMove& a, const WrittenMove& b) {
  return a.kind == b.kind && a.point.column == b.point.column && a.point.label == b.point.label;
}

// A mistyped last move would otherwise vanish without a word.
void report_unread_end(const MoveList& list, const Lines& lines, Findings& findings) {
  const WrittenMove& last = list.moves.back();
  const auto check = [&](std::size_t line, std::string_view text) {
    if (take_number(text) != *last.number + 1 || !take_any(text, ".)")) return;
    findings.decline(line, fmt::format("move {}, which is no point", *last.number + 1));
  };
  check(last.line, last.note);
  const auto next = std::find_if_not(lines.begin() + last.line + 1, lines.end(), is_rule_or_blank);
  if (next != lines.end()) check(next - lines.begin(), trim(*next));
}

// Reads one record off the front of the entries.
class Sequence {
 public:
  explicit Sequence(std::span<const Entry>& entries) : entries_(entries) {}

  std::optional<MoveList> read(Findings& findings) {
    accept();
    while (!entries_.empty() && !doubt_ && step()) continue;
    if (doubt_) {
      while (!entries_.empty() && entries_[0].number() != 1) entries_ = entries_.subspan(1);
    }
    if (!is_record()) return std::nullopt;
    if (has_points_for_notes()) refuse(list_.moves[0], "each number has two points after it");
    if (list_.moves.size() > max_moves) {
      refuse(list_.moves[0], fmt::format("it has more than {} moves", max_moves));
    }
    if (doubt_) findings.decline(doubt_->first, doubt_->second);
    if (is_refused_) return std::nullopt;
    for (const auto& [line, what] : warnings_) findings.warn(line, what);
    return std::move(list_);
  }

 private:
  int wanted() const { return *list_.moves.back().number + 1; }

  void accept() {
    const Entry& entry = entries_[0];
    const int number = list_.moves.empty() ? entry.number() : wanted();
    if (number != entry.number()) {
      warnings_.emplace_back(entry.move.line,
                             fmt::format("move {} is numbered {}", number, entry.number()));
    }
    if (entry.form != RecordForm::numbered_list) list_.form = entry.form;
    plain_count_ += entry.is_plain ? 1 : 0;
    last_written_ = entry.number();
    list_.moves.push_back(entry.move);
    list_.moves.back().number = number;
    entries_ = entries_.subspan(1);
  }

  void refuse(const WrittenMove& move, std::string_view why) {
    doubt_.emplace(move.line, fmt::format("a record: {}", why));
    is_refused_ = true;
  }

  // False where another record begins.
  bool step() {
    const Entry& entry = entries_[0];
    const Entry* next = entries_.size() > 1 ? &entries_[1] : nullptr;
    const int number = entry.number();
    const int index = number - *list_.moves[0].number;
    const bool is_earlier = number < wanted();
    const bool is_between = next != nullptr && next->number() == wanted() + 1;
    const bool has_rival = next != nullptr && next->number() == number && next->is_plain;
    const bool is_repeated =
        is_earlier && index >= 0 && is_same_deed(entry.move, list_.moves[index]);
    const bool is_misnumbered = entry.follows_in_row || (is_between && entry.is_plain) ||
                                (entry.form == RecordForm::table && number == last_written_ + 1);
    if (number == 1 && !is_between && entry.is_plain) return false;
    if ((!entry.is_plain && (number != wanted() || has_rival)) || (is_repeated && !is_between)) {
      entries_ = entries_.subspan(1);
    } else if (number == wanted() || is_misnumbered) {
      accept();
    } else if (plain_count_ == 0) {
      return false;
    } else if (is_earlier) {
      refuse(entry.move, fmt::format("move {} stands where move {} should", number, wanted()));
    } else {
      doubt_.emplace(entry.move.line, fmt::format("the moves from {} on, since move {} is missing",
                                                  number, wanted()));
    }
    return true;
  }

  // Lists of other things have numbers too: "1) H19 terminal", "2) C64 with drive", "3. 5d Kim".
  bool is_record() const {
    constexpr std::size_t too_long_for_chance = 4;
    const auto off_board = std::ranges::count_if(
        list_.moves, [](const WrittenMove& move) { return move.point.label > max_board_lines; });
    if (list_.moves[0].number == 0 || off_board * 2 >= std::ssize(list_.moves)) return false;
    if (plain_count_ == 0 && std::ranges::all_of(list_.moves, could_be_rank)) return false;
    return plain_count_ * 2 >= list_.moves.size() ||
           (list_.moves.size() >= too_long_for_chance && off_board == 0) || has_points_for_notes();
  }

  // "1. Q16 D4" numbers pairs of moves, as chess does, or else names alternatives.
  bool has_points_for_notes() const {
    const auto count = std::ranges::count_if(
        list_.moves, [](const WrittenMove& move) { return read_run(move.note).size() == 1; });
    return plain_count_ * 2 <= list_.moves.size() && count * 2 >= std::ssize(list_.moves);
  }

  std::span<const Entry>& entries_;
  MoveList list_;
  std::size_t plain_count_ = 0;
  int last_written_ = 0;
  std::vector<std::pair<int, std::string>> warnings_;
  std::optional<std::pair<int, std::string>> doubt_;
  bool is_refused_ = false;
};

}  // namespace

std::vector<MoveList> read_numbered_moves(Lines& lines, Findings& findings) {
  const std::vector<Entry> all = gather_entries(lines);
  std::vector<MoveList> lists;
  for (std::span<const Entry> entries = all; !entries.empty();) {
    if (auto list = Sequence(entries).read(findings)) lists.push_back(std::move(*list));
  }
  if (!lists.empty()) report_unread_end(lists.back(), lines, findings);
  for (const Entry& entry : all) lines[entry.move.line] = {};
  return lists;
}

}  // namespace goband
