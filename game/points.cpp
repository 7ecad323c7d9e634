#include "game/points.h"

#include <algorithm>
#include <cstdlib>

namespace goband {

std::optional<Points> Points::parse(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const auto mark = text.find_first_of(".,");
  const auto units = text.substr(0, mark);
  auto decimals = mark == std::string_view::npos ? std::string_view() : text.substr(mark + 1);
  if (units.empty() && decimals.empty()) return std::nullopt;
  while (decimals.ends_with('0')) decimals.remove_suffix(1);
  if (units.size() > 5 || decimals.size() > 2) return std::nullopt;

  std::string digits(units);
  digits.append(decimals).append(2 - decimals.size(), '0');
  if (!std::ranges::all_of(digits, [](char c) { return c >= '0' && c <= '9'; })) {
    return std::nullopt;
  }
  return Points{negative ? -std::stoi(digits) : std::stoi(digits)};
}

std::string Points::text() const {
  const int size = std::abs(hundredths);
  std::string written = hundredths < 0 ? "-" : "";
  written += std::to_string(size / 100);
  if (size % 100 != 0) written.append(".").append(std::to_string(size % 100 / 10));
  if (size % 10 != 0) written += std::to_string(size % 10);
  return written;
}

}  // namespace goband
