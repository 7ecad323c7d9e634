#include "config/spelling.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace goband {
namespace {

constexpr std::size_t longest_shown = 200;

bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }

// A changed letter counts as one dropped and one added, so that "password" is nearer to
// "password_file" than to any short word.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t edits = letter == b[i - 1] ? diagonal : std::min(row[i], row[i - 1]) + 1;
      diagonal = std::exchange(row[i], edits);
    }
  }
  return row.back();
}

}  // namespace

std::string in_lower_case(std::string_view word) {
  std::string lowered(word);
  for (char& c : lowered) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lowered;
}

bool has_control_character(std::string_view text) { return std::ranges::any_of(text, is_control); }

std::string shown(std::string_view text) {
  std::string line(text.substr(0, longest_shown));
  std::ranges::replace_if(line, is_control, '?');
  return text.size() > longest_shown ? line + "..." : line;
}

std::string_view nearest_name(std::string_view word, std::span<const std::string_view> names) {
  const auto lowered = in_lower_case(word.substr(0, longest_shown));
  return std::ranges::min(names, {}, [&](auto name) { return edits_between(lowered, name); });
}

}  // namespace goband
