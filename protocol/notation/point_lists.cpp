// Points without numbers: bare runs of moves, and lists of stones.
#include <algorithm>

#include "protocol/notation/move_list.h"
#include "protocol/notation/move_row.h"
#include "protocol/notation/scan.h"
#include "protocol/text.h"

namespace goband {
namespace {

std::size_t next_text(const Lines& lines, std::size_t line) {
  while (line < lines.size() && trim(lines[line]).empty()) ++line;
  return line;
}

std::string_view take_line(const Lines& lines, std::size_t& line) {
  line = next_text(lines, line);
  return line < lines.size() ? trim(lines[line++]) : "";
}

bool add_points(std::string_view text, std::vector<WrittenPoint>& points) {
  std::string list(text);
  if (const auto joint = list.rfind(" and "); joint != list.npos) list.erase(joint, 4);
  const auto run = read_run(list);
  for (const WrittenMove& move : run) {
    if (move.kind == WrittenMove::Kind::stone) points.push_back(move.point);
  }
  return !run.empty();
}

// The size, the handicap, two lists of stones that end in a full stop, and who begins.
std::optional<Colour> take_goban_heading(const Lines& lines, std::size_t& line, MoveList& list) {
  std::size_t at = line;
  MoveList headed{.form = list.form, .lines = parse_number(take_line(lines, at))};
  if (!headed.lines || !square(*headed.lines).is_playable()) return std::nullopt;
  headed.handicap = parse_number(take_line(lines, at));
  if (!headed.handicap) return std::nullopt;
  for (const Colour colour : both_colours) {
    for (std::string_view text; !text.ends_with('.');) {
      text = take_line(lines, at);
      if (text != "." && !add_points(text, headed.stones[colour])) return std::nullopt;
    }
  }
  std::string_view text = take_line(lines, at);
  const auto first = take_colour(text);
  if (!first || !text.empty()) return std::nullopt;
  list = std::move(headed);
  line = at;
  return first;
}

// Ranks, part numbers and the tail of a sentence can all look like points.
bool is_game(const std::vector<WrittenMove>& moves, std::string_view line_before) {
  constexpr std::size_t fewest_moves = 4;
  constexpr std::size_t full_line = 60;
  if (moves.size() < fewest_moves) return false;
  if (line_before.size() > full_line && !line_before.ends_with(':') &&
      !line_before.ends_with('.')) {
    return false;
  }
  const auto is_odd = [&](const WrittenMove& move) {
    return move.kind == WrittenMove::Kind::stone &&
           (move.point.label > max_board_lines || move.point.spelling != moves[0].point.spelling);
  };
  return std::ranges::none_of(moves, is_odd) && !std::ranges::all_of(moves, could_be_rank);
}

// "Black at C3" may be a move, and "Black: C3 C4" one colour's moves.
std::optional<Colour> take_list_opening(std::string_view& text) {
  const auto colour = take_colour(text);
  const bool says_stones = take_words(text, "stones");
  const bool says_at = take_words(text, "at");
  return (says_stones || says_at) && take_any(text, ":") ? colour : std::nullopt;
}

// As opposed to "White at: none".
bool is_spoilt_list(std::string_view text) {
  return take_list_opening(text) && std::ranges::any_of(words_of(text), [](std::string_view word) {
           return take_point(word).has_value();
         });
}

// Returns the colour of the line's last stones.
std::optional<Colour> add_stone_line(std::string_view text, StoneList& list) {
  ByColour<std::vector<WrittenPoint>> found;
  std::optional<Colour> colour;
  if (take_words(text, "setup")) {
    for (std::string_view word : words_of(text)) {
      if (const auto named = take_colour(word)) colour = named;
      if (!colour || (!word.empty() && !add_points(word, found[*colour]))) return std::nullopt;
    }
  } else {
    colour = take_list_opening(text);
    if (!colour || !add_points(text, found[*colour])) return std::nullopt;
  }
  for (const Colour each : both_colours) {
    list.stones[each].insert(list.stones[each].end(), found[each].begin(), found[each].end());
  }
  return colour;
}

// A colour that comes round again, after the other's list, belongs to the next position.
bool begins_another(std::string_view text, const StoneList& list, std::optional<Colour> latest) {
  const auto colour = take_colour(text);
  return colour && latest == opponent(*colour) && !list.stones[*colour].empty();
}

}  // namespace

std::vector<MoveList> read_bare_runs(const Lines& lines) {
  std::vector<MoveList> lists;
  for (std::size_t line = next_text(lines, 0); line < lines.size(); line = next_text(lines, line)) {
    const std::size_t first = line;
    MoveList list{.form = RecordForm::bare_run};
    const auto first_colour = take_goban_heading(lines, line, list);
    for (line = next_text(lines, line); line < lines.size(); line = next_text(lines, line + 1)) {
      const auto run = read_run(lines[line]);
      if (run.empty()) break;
      for (WrittenMove move : run) {
        move.number = static_cast<int>(list.moves.size()) + 1;
        move.line = static_cast<int>(line);
        list.moves.push_back(std::move(move));
      }
    }
    if (line == first) ++line;
    if (list.moves.empty()) continue;
    list.moves[0].colour = first_colour;
    if (first_colour || is_game(list.moves, first > 0 ? trim(lines[first - 1]) : "")) {
      lists.push_back(std::move(list));
    }
  }
  return lists;
}

std::vector<StoneList> read_stone_lists(Lines& lines, Findings& findings) {
  std::vector<StoneList> lists;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    StoneList list{line};
    std::optional<Colour> open;  // the colour of a list that the next line may go on with
    std::optional<Colour> latest;
    bool is_spoilt = false;
    for (; line < lines.size(); ++line) {
      const std::string_view text = trim(lines[line]);
      if (text.empty() && line > list.first_line) {
        open.reset();
        continue;
      }
      if (begins_another(text, list, latest)) {
        --line;
        break;
      }
      if (const auto colour = add_stone_line(text, list)) {
        open = latest = colour;
      } else if (is_spoilt_list(text)) {
        findings.decline(line, "a list of stones: it holds something other than points");
        is_spoilt = true;
      } else if (!open || !add_points(text, list.stones[*open])) {
        break;
      }
      if (text.ends_with('.')) open.reset();
      list.last_line = line;
      lines[line] = {};
    }
    if (!is_spoilt && !(list.stones.black.empty() && list.stones.white.empty()))
      lists.push_back(std::move(list));
  }
  return lists;
}

}  // namespace goband
