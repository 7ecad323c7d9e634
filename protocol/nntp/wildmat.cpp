#include "protocol/nntp/wildmat.h"

#include <algorithm>
#include <optional>

#include "protocol/message/utf8.h"

namespace goband {
namespace {

std::string_view after_character(std::string_view text) {
  return text.substr(std::max<std::size_t>(first_code_point(text).bytes, 1));
}

bool matches_pattern(std::string_view text, std::string_view pattern) {
  // Only the last star need ever take more, so nothing further back is kept.
  std::optional<std::string_view> after_star;
  std::string_view left_by_star;
  while (!text.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      after_star = pattern;
      left_by_star = text;
    } else if (pattern.starts_with('?') || pattern.starts_with(text.front())) {
      text = pattern.starts_with('?') ? after_character(text) : text.substr(1);
      pattern.remove_prefix(1);
    } else if (after_star) {
      pattern = *after_star;
      text = left_by_star = after_character(left_by_star);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == pattern.npos;
}

}  // namespace

bool matches_wildmat(std::string_view text, std::string_view wildmat) {
  bool matches = false;
  while (!wildmat.empty()) {
    const std::string_view pattern = wildmat.substr(0, wildmat.find(','));
    wildmat.remove_prefix(std::min(pattern.size() + 1, wildmat.size()));
    const bool is_negated = pattern.starts_with('!');
    if (matches_pattern(text, pattern.substr(is_negated ? 1 : 0))) matches = !is_negated;
  }
  return matches;
}

}  // namespace goband
