// Looks for any of several phrases in a text. Both are in lower case already.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace goband {

using Phrases = std::initializer_list<std::string_view>;

inline bool is_any(std::string_view text, Phrases phrases) {
  return std::ranges::find(phrases, text) != phrases.end();
}

inline bool starts_with_any(std::string_view text, Phrases phrases) {
  return std::ranges::any_of(phrases, [&](auto phrase) { return text.starts_with(phrase); });
}

inline bool ends_with_any(std::string_view text, Phrases phrases) {
  return std::ranges::any_of(phrases, [&](auto phrase) { return text.ends_with(phrase); });
}

inline bool contains_any(std::string_view text, Phrases phrases) {
  return std::ranges::any_of(phrases, [&](auto phrase) { return text.contains(phrase); });
}

}  // namespace goband
