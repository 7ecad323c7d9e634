#include "daemon/desk/remarks.h"

#include "daemon/replies/words.h"
#include "protocol/message/own_text.h"
#include "protocol/text.h"

namespace goband {
namespace {

// "if", a point, and later "then".
bool mentions_plan(std::string_view text) {
  std::string plain = lower(text);
  std::ranges::replace_if(plain, [](char c) { return !is_letter(c) && !is_digit(c); }, ' ');
  const auto words = words_of(plain);
  const auto condition = std::ranges::find(words, "if");
  const auto consequence = std::find(condition, words.end(), "then");
  if (consequence == words.end()) return false;
  const auto has_digit = [](std::string_view word) { return std::ranges::any_of(word, is_digit); };
  return std::any_of(condition, consequence, has_digit) &&
         std::any_of(consequence, words.end(), has_digit);
}

}  // namespace

std::string remark_in(const Orders& orders, const Message& message) {
  if (orders.has_heading) return {};  // nothing shows where the copy begins
  std::string remark;
  for (const std::string& line : before_footer(orders.chat, message.from.name)) {
    for (const std::string_view word : words_of(line)) {
      remark.append(remark.empty() ? "" : " ").append(word.contains('@') ? "..." : word);
    }
  }
  return remark;
}

void withhold_stray_plans(Orders& orders) {
  const auto withhold = [&](std::string& text) {
    if (!mentions_plan(text)) return;
    if (std::ranges::count(orders.doubtful, Verb::plan, &Order::verb) == 0) {
      orders.doubtful.push_back(
          {.verb = Verb::plan, .line = text, .fault = std::string(words::stray_plan)});
    }
    text.clear();
  };
  std::ranges::for_each(orders.chat, withhold);
  std::ranges::for_each(orders.moves, withhold, &WrittenMove::note);
}

}  // namespace goband
