#include <algorithm>
#include <string>

#include "protocol/message/line_shapes.h"
#include "protocol/message/phrases.h"
#include "protocol/message/text_lines.h"
#include "protocol/message/utf8.h"
#include "protocol/notation/point_text.h"
#include "protocol/text.h"

namespace goband {
namespace {

constexpr std::size_t longest_footer = 25;  // lines with words in them
constexpr std::size_t longest_footer_line = 100;

// A signature runs from "-- " to a quote that stands apart from it; one that does not is its
// ornament. Editors trim the blank, so "--" counts too.
void drop_signatures(TextLines lines) {
  bool is_in_signature = false;
  bool follows_gap = false;
  for (TextLine& line : lines) {
    if (line.is_quoted() && follows_gap) is_in_signature = false;
    follows_gap = !line.is_quoted() && !line.is_own_words();
    if (!line.is_own()) continue;
    if (line.text.starts_with("--") && trim(line.text) == "--") is_in_signature = true;
    if (is_in_signature) line.kind = TextLine::Kind::dropped;
  }
}

// Makers' names are the same in every language.
bool names_device(std::string_view lowered) {
  return starts_with_any(lowered, {"sent from ", "sent via ", "sent with ", "get outlook "}) ||
         contains_any(lowered, {"iphone", "ipad", "galaxy", "samsung", "android", "blackberry",
                                "huawei", "xiaomi", "xperia", "nokia", "motorola"});
}

// Whether the next line would be the name of a model or a room, such as "S9" or "B12".
bool awaits_a_code(std::string_view lowered) {
  if (lowered.ends_with(':')) lowered.remove_suffix(1);
  const auto word = lowered.substr(lowered.rfind(' ') + 1);
  if (is_any(word, {"room", "office", "suite", "building", "desk", "flat", "raum", "bureau"})) {
    return word == lowered || lowered.contains(',');
  }
  return names_device(lowered) && !is_any(word, {"iphone", "ipad", "android", "ios"}) &&
         !is_digit(lowered.back()) && lowered.back() != '.';
}

// A few words with capitals, as in the name of a person, a post or a firm.
bool is_name(std::string_view line) {
  constexpr std::size_t most_words = 6;
  line = line.substr(std::min(line.find_first_not_of("-~/* "), line.size()));
  const auto words = words_of(line);
  if (words.empty() || words.size() > most_words ||
      line.find_first_of("0123456789:!?") != line.npos) {
    return false;
  }
  const auto has_capital = [](auto word) {
    return lower(word[0]) != word[0] || !is_ascii(word[0]);
  };
  return has_capital(words.front()) && has_capital(words.back()) && words.back().size() > 1 &&
         !line.ends_with(',') &&
         std::ranges::none_of(words, [](auto word) { return is_record_word(lower(word)); });
}

bool is_senders_name(std::string_view line, std::string_view name) {
  line = line.substr(std::min(line.find_first_not_of("-~/* "), line.size()));
  return !line.empty() && (equal_ignoring_case(line, name) ||
                           equal_ignoring_case(line, name.substr(0, name.find(' '))));
}

// "Best regards," in any language, or the commonest English ones without their comma.
bool is_farewell(std::string_view line) {
  return (line.ends_with(',') && std::ranges::count(line, ' ') <= 3) ||
         ends_with_any(lower(line), {"regards", "cheers", "thanks", "wishes", "sincerely"});
}

// The sender's lines that are not blank, up to the end of one passage between quotes.
using Words = std::span<TextLine*>;

bool is_order(const TextLine* line) { return opens_like_order(line->text); }

// "B12", or "B12 (second floor)", which has the form of a move with a note.
bool is_point(const TextLine* line) {
  auto text = trim(line->text);
  return take_point(text) && (text.size() <= 1 || starts_with_any(trim(text), {"- ", ";", "("}));
}

bool has_details(Words words) {
  return std::ranges::any_of(words, [](const TextLine* line) {
    return has_contact_details(line->text.substr(0, longest_shaped_line));
  });
}

Words first_paragraph(Words words) {
  std::size_t length = 1;
  while (length < words.size() && words[length - 1] + 1 == words[length]) ++length;
  return words.first(length);
}

bool opens_footer(Words words, std::size_t at, const TextSetting& setting) {
  const auto line = trim(words[at]->text);
  if (is_senders_name(line, setting.sender_name)) return true;
  if (at == 0 || line.size() > longest_footer_line) return false;
  const auto above = trim(words[at - 1]->text);
  const auto rest = words.subspan(at);
  const bool opens_paragraph = words[at - 1] + 1 != words[at];
  const bool follows_order = std::ranges::any_of(words.first(at), is_order);
  if (is_rule(line) || line == "-") return follows_order && (opens_paragraph || has_details(rest));
  if (has_contact_details(line)) return follows_order && !opens_like_order(line);
  if (!is_name(line)) return false;
  if ((at > 1 && is_farewell(above)) || is_rule(above) || above == "-") return true;
  const bool is_full_name = line.contains(' ') || (rest.size() > 1 && is_name(trim(rest[1]->text)));
  return opens_paragraph &&
         (follows_order ? is_full_name || has_details(rest) : has_details(first_paragraph(rest)));
}

// The rest of an unmarked footer is left alone: it is no order, and it may not be a footer at all.
void drop_points_in_footer(Words words, std::size_t first, const TextSetting& setting) {
  if (std::ranges::none_of(words.subspan(first), is_point)) return;
  for (std::size_t at = first; at < words.size(); ++at) {
    // More than an address could hold is a game record.
    if (std::ranges::count_if(words.subspan(at), is_order) > 2) continue;
    if (!opens_footer(words, at, setting)) continue;
    for (++at; at < words.size(); ++at) {
      const std::string above = lower(trim(words[at - 1]->text));
      const bool is_announced = above.ends_with(':') || starts_with_any(above, {"ps", "p.s"});
      if (is_point(words[at]) && !is_announced) words[at]->kind = TextLine::Kind::dropped;
    }
  }
}

// "Bob", "bob (KGS)" or "Robert Jones, Leeds Go Club": no sentence, and mostly capitals.
bool could_be_signature(std::string_view line) {
  constexpr std::size_t most_words = 8;
  const auto words = words_of(line);
  const auto is_plain_word = [](std::string_view word) {
    return word.size() > 3 && is_letter(word[0]) && lower(word[0]) == word[0];
  };
  return words.size() <= most_words && !ends_with_any(line, {":", "!", "?", ","}) &&
         (words.size() == 1 ? !line.ends_with('.') : std::ranges::none_of(words, is_plain_word));
}

// "2d" and "3k" are points too.
bool is_rank(std::string_view line) {
  const auto letter = line.find_first_not_of("0123456789");
  return letter > 0 && letter != line.npos && std::string_view("dkp").contains(lower(line[letter]));
}

void drop_ranks_under_names(Words words) {
  for (std::size_t at = 1; at < words.size(); ++at) {
    if (!is_point(words[at]) || !is_rank(trim(words[at]->text))) continue;
    const auto above = trim(words[at - 1]->text);
    // A name on the first line is a greeting.
    const bool is_signed = at > 1 && !opens_like_order(above) && could_be_signature(above);
    if (is_signed || ends_with_any(lower(above), {"rank", "rank is", "rank:"})) {
      words[at]->kind = TextLine::Kind::dropped;
    }
  }
}

void drop_device_lines(Words words) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    const auto line = trim(words[at]->text);
    if (line.size() > longest_footer_line || opens_like_order(line)) continue;
    const std::string lowered = lower(line);
    if (lowered.starts_with("sent ") && names_device(lowered))
      words[at]->kind = TextLine::Kind::dropped;
    const bool is_followed = at + 1 < words.size() && words[at] + 1 == words[at + 1];
    if (is_followed && parse_point(trim(words[at + 1]->text)) && awaits_a_code(lowered)) {
      words[at + 1]->kind = TextLine::Kind::dropped;
    }
  }
}

}  // namespace

std::span<const std::string> before_footer(std::span<const std::string> lines,
                                           std::string_view sender_name) {
  constexpr std::size_t longest_device_line = 70;
  const auto has_details = [](const std::string& line) {
    return has_contact_details(line.substr(0, longest_shaped_line));
  };
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line->empty() || line->size() > longest_shaped_line) continue;
    const bool is_sentence = ends_with_any(*line, {".", "!", "?"});
    const bool is_device = line->size() <= longest_device_line && names_device(lower(*line));
    const bool heads_details = (line == lines.begin() || line[-1].empty()) &&
                               could_be_signature(*line) &&
                               std::any_of(line, std::find(line, lines.end(), ""), has_details);
    if (is_senders_name(*line, sender_name) || is_rule(*line) || (is_device && !is_sentence) ||
        heads_details || (line->ends_with(':') && has_date(*line))) {
      return {lines.begin(), line};
    }
  }
  return lines;
}

void drop_footers(TextLines lines, const TextSetting& setting) {
  drop_signatures(lines);
  // Each passage between quotes may end in a footer.
  std::vector<TextLine*> words;
  for (std::size_t i = 0, passage = 0; i <= lines.size(); ++i) {
    if (i < lines.size() && lines[i].is_own_words()) words.push_back(&lines[i]);
    if (words.size() == passage || (i < lines.size() && !lines[i].is_quoted())) continue;
    const auto tail = std::min(words.size() - passage, longest_footer);
    const auto context = Words(words).last(std::min(words.size(), 2 * longest_footer));
    drop_points_in_footer(context, context.size() - tail, setting);
    drop_ranks_under_names(context.last(std::min(context.size(), tail + 2)));
    drop_device_lines(context.last(tail));
    passage = words.size();
  }
}

}  // namespace goband
