// An amount of score, such as komi or a winning margin, held exactly.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace goband {

struct Points {
  int hundredths = 0;

  static constexpr Points whole(int points) { return {points * 100}; }
  // Reads "6.5", "6,5", "-2" or "+7.50"; nothing else, and nothing past 99,999.
  static std::optional<Points> parse(std::string_view text);

  double value() const { return hundredths / 100.0; }
  std::string text() const;  // "6.5", "7", "-0.5"

  constexpr Points operator+(Points other) const { return {hundredths + other.hundredths}; }
  constexpr Points operator-(Points other) const { return {hundredths - other.hundredths}; }
  auto operator<=>(const Points&) const = default;
};

}  // namespace goband
