// What the lines around a text record or a diagram say about it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "game/record.h"

namespace goband {

struct Facts {
  std::optional<Size> size{};
  std::optional<Numbering> numbering{};
  std::optional<Rules> rules{};
  std::optional<int> handicap{};
  std::optional<Points> komi{};
  std::optional<Result> result{};
  ByColour<std::string> players{};
  std::string date{};
};

// From lines such as "Komi: 6.5", "BOARDSIZE 13" and "9x9, handicap 2". The last word stands.
Facts read_facts(std::span<const std::string_view> lines);

// The only size that these lines mention in passing, as in "Our 9x9 game".
std::optional<Size> mentioned_size(std::span<const std::string_view> lines);

// The only colour that these lines say is to play.
std::optional<Colour> mentioned_turn(std::span<const std::string_view> lines);

}  // namespace goband
