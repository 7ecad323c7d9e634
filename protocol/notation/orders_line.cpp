// One table of the orders, and how each reads the rest of its line.
#include <span>

#include "game/formation/formation.h"
#include "protocol/notation/orders.h"
#include "protocol/text.h"

namespace goband {
namespace {

constexpr std::size_t longest_order = 1000;

using Words = std::span<const std::string>;

enum class Fit : std::uint8_t { chat, doubtful, order };

Fit fit_if(bool fits) { return fits ? Fit::order : Fit::chat; }

// In lower case, without the commas between them or a closing full stop.
std::vector<std::string> plain_words(std::string_view line) {
  while (line.ends_with('.') || line.ends_with('!')) line.remove_suffix(1);
  std::string spaced = lower(line);
  for (std::size_t at = 0; at < spaced.size(); ++at) {
    const bool is_decimal =
        at > 0 && is_digit(spaced[at - 1]) && is_digit(spaced[at + 1]) && spaced.contains("komi");
    if (spaced[at] == ',' && !is_decimal) spaced[at] = ' ';
  }
  const auto words = words_of(spaced);
  return {words.begin(), words.end()};
}

// "R 14" is two words.
bool take_move(Words& words, Order& order) {
  if (words.empty()) return false;
  std::size_t used = 1;
  auto point = parse_point(words[0]);
  if (!point && words.size() > 1) {
    point = parse_point(std::string(words[0]).append(" ").append(words[1]));
    if (point) used = 2;
  }
  if (!point && words[0] != "pass") return false;
  order.points.push_back(point);
  words = words.subspan(used);
  return true;
}

bool skip(Words& words, std::string_view word) {
  if (words.empty() || words[0] != word) return false;
  words = words.subspan(1);
  return true;
}

Fit read_nothing(Words words, Order& /*order*/) { return fit_if(words.empty()); }

Fit read_game_number(Words words, Order& order) {
  if (words.size() == 1) order.number = parse_number(words[0]);
  return fit_if(words.empty() || order.number);
}

Fit read_moves(Words words, Order& order) {
  while (take_move(words, order)) {
  }
  if (order.points.empty()) return Fit::chat;
  if (words.empty()) return Fit::order;
  order.fault = "only points may follow its first word";
  return Fit::doubtful;
}

Fit read_stones(Words words, Order& order) {
  const Fit fit = read_moves(words, order);
  return std::ranges::count(order.points, std::optional<WrittenPoint>()) > 0 ? Fit::chat : fit;
}

Fit read_plan(Words words, Order& order) {
  const bool names_a_point = std::ranges::any_of(
      words, [](const std::string& word) { return parse_point(word).has_value(); });
  while (take_move(words, order) && skip(words, "then") && take_move(words, order)) {
    if (words.empty()) return Fit::order;
    if (!skip(words, "if")) break;
  }
  order.fault = R"(conditional moves go like "if Q16 then R14, if R16 then Q17")";
  return names_a_point ? Fit::doubtful : Fit::chat;
}

Fit read_new_game(Words words, Order& order) {
  if (!skip(words, "game")) return Fit::chat;
  auto options = read_game_options(words);
  if (options) order.options = *options;
  if (!options) order.fault = options.error();
  return options || is_game_option(words[0]) ? Fit::order : Fit::doubtful;
}

Fit read_board(Words words, Order& order) {
  if (words.empty()) return Fit::order;
  if (!skip(words, "at")) return Fit::chat;
  skip(words, "move");
  if (words.size() == 1) order.number = parse_number(words[0]);
  return fit_if(order.number.has_value());
}

Fit read_vacation(Words words, Order& order) {
  if (words.empty()) return Fit::order;
  std::string_view days = words[0];
  if (days.ends_with('d')) days.remove_suffix(1);
  order.number = days == "off" ? 0 : parse_number(days);
  words = words.subspan(1);
  if (!skip(words, "days")) skip(words, "day");
  return fit_if(order.number && words.empty());
}

Fit read_setting(Words words, Order& order) {
  if (words.size() != 2) return Fit::chat;
  order.words.assign(words.begin(), words.end());
  if (words[0] == "format" || words[0] == "notation") return Fit::order;
  order.fault = R"(the settings are "format" and "notation")";
  return Fit::doubtful;
}

template <std::size_t least, std::size_t most>
Fit read_words(Words words, Order& order) {
  order.words.assign(words.begin(), words.end());
  return fit_if(words.size() >= least && words.size() <= most);
}

Fit read_link(Words words, Order& order) {
  const bool is_code =
      words.size() == 1 && words[0].size() >= 12 &&
      std::ranges::all_of(words[0], [](char c) { return is_letter(c) || is_digit(c); });
  return is_code ? read_words<1, 1>(words, order) : read_nothing(words, order);
}

// A formation's parts are at most three characters long, unlike most words of a sentence.
Fit read_formation(Words words, Order& order) {
  const Fit fit = read_words<1, 4>(words, order);
  const bool is_code = std::ranges::all_of(words, [](const auto& word) { return word.size() < 4; });
  std::string name;
  for (const std::string& word : words) name.append(name.empty() ? "" : " ").append(word);
  if (fit == Fit::chat || is_code || Formation::parse(name)) return fit;
  order.fault = R"(a formation's code goes like "h <k ~b")";
  return Fit::doubtful;
}

Fit read_help(Words words, Order& order);

struct Form {
  std::string_view word;
  Verb verb;
  Fit (*read_rest)(Words, Order&);
};

constexpr Form forms[] = {
    {"new", Verb::new_game, read_new_game},
    {"accept", Verb::accept, read_game_number},
    {"decline", Verb::decline, read_game_number},
    {"cancel", Verb::cancel, read_game_number},
    {"undo", Verb::undo, read_nothing},
    {"dead", Verb::dead, read_stones},
    {"alive", Verb::alive, read_stones},
    {"resume", Verb::resume, read_nothing},
    {"if", Verb::plan, read_plan},
    {"try", Verb::try_out, read_moves},
    {"board", Verb::board, read_board},
    {"record", Verb::record, read_nothing},
    {"sgf", Verb::sgf, read_nothing},
    {"watch", Verb::watch, read_game_number},
    {"unwatch", Verb::unwatch, read_game_number},
    {"games", Verb::games, read_nothing},
    {"offers", Verb::offers, read_nothing},
    {"ratings", Verb::ratings, read_nothing},
    {"help", Verb::help, read_help},
    {"formation", Verb::formation, read_formation},
    {"vacation", Verb::vacation, read_vacation},
    {"set", Verb::set, read_setting},
    {"stop", Verb::stop, read_nothing},
    {"start", Verb::start, read_nothing},
    {"confirm", Verb::confirm, read_nothing},
    {"yes", Verb::yes, read_nothing},
    {"disavow", Verb::disavow, read_nothing},
    {"link", Verb::link, read_link},
    {"key", Verb::key, read_nothing},
    {"problem", Verb::problem, read_nothing},
    {"solution", Verb::solution, read_nothing},
};

const Form* form_of(std::string_view word) {
  const Form* found = std::ranges::find(forms, word, &Form::word);
  return found == std::end(forms) ? nullptr : found;
}

Fit read_help(Words words, Order& order) {
  const bool is_new_game = words.size() == 2 && words[0] == "new" && words[1] == "game";
  return read_words<0, 1>(is_new_game ? words.first(1) : words, order);
}

}  // namespace

std::optional<OrderLine> read_order_line(std::string_view line) {
  line = trim(line);
  const auto first = line.substr(0, line.find_first_of(" \t.,!"));
  const Form* form = line.size() <= longest_order ? form_of(lower(first)) : nullptr;
  if (form == nullptr) return std::nullopt;

  const auto words = plain_words(line);
  if (words.empty() || words[0] != form->word) return std::nullopt;
  Order order{.verb = form->verb, .line = std::string(line)};
  const Fit fit = form->read_rest(Words(words).subspan(1), order);
  if (fit == Fit::chat) return std::nullopt;
  return OrderLine{std::move(order), fit == Fit::doubtful};
}

}  // namespace goband
