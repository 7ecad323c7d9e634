// Moves as a player sends them during a game. Strict: a line is all moves, or it is chat.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/notation/point_text.h"

namespace goband {

struct WrittenMove {
  enum class Kind : std::uint8_t { stone, pass, resign, handicap };

  Kind kind = Kind::stone;
  WrittenPoint point{};            // of a stone
  int stones = 0;                  // of a handicap, as in "1) 9 stones"
  std::optional<int> number{};     // as written
  std::optional<Colour> colour{};  // if the line names it
  bool says_ko = false;
  std::string note{};
  int line = 0;  // in the text, from 1

  bool operator==(const WrittenMove&) const = default;
};

// Every move in a sender's own text, in order.
std::vector<WrittenMove> read_played_moves(std::string_view own_text);

}  // namespace goband
