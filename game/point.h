// The small types that everything else is made of.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace goband {

constexpr int min_board_lines = 2;
constexpr int max_board_lines = 25;

enum class Colour : std::uint8_t { black, white };

constexpr Colour both_colours[] = {Colour::black, Colour::white};

constexpr Colour opponent(Colour colour) {
  return colour == Colour::black ? Colour::white : Colour::black;
}

constexpr std::string_view name_of(Colour colour) {
  return colour == Colour::black ? "Black" : "White";
}

template <typename T>
struct ByColour {
  T black{};
  T white{};

  T& operator[](Colour colour) { return colour == Colour::black ? black : white; }
  const T& operator[](Colour colour) const { return colour == Colour::black ? black : white; }
  bool operator==(const ByColour&) const = default;
};

// Counted from 0 at the top left, whatever a game's numbering. It need not be on the board.
struct Point {
  int column = 0;
  int row = 0;

  auto operator<=>(const Point&) const = default;
};

struct Size {
  int width = 19;
  int height = 19;

  constexpr bool contains(Point point) const {
    return point.column >= 0 && point.column < width && point.row >= 0 && point.row < height;
  }
  constexpr bool is_playable() const {
    return width >= min_board_lines && width <= max_board_lines && height >= min_board_lines &&
           height <= max_board_lines;
  }
  bool operator==(const Size&) const = default;
};

constexpr Size square(int lines) { return {lines, lines}; }

struct Move {
  Colour colour = Colour::black;
  std::optional<Point> point{};  // none for a pass

  bool operator==(const Move&) const = default;
};

using Stones = ByColour<std::vector<Point>>;

// Where row 1 is: at the top, as proposed on net.games.go in 1983, or at the bottom.
enum class Numbering : std::uint8_t { net, standard };

constexpr std::string_view name_of(Numbering numbering) {
  return numbering == Numbering::net ? "net" : "standard";
}

constexpr std::optional<Numbering> numbering_named(std::string_view name) {
  if (name == "net") return Numbering::net;
  if (name == "standard") return Numbering::standard;
  return std::nullopt;
}

}  // namespace goband
