// What an SGF game tree means as a game of Go.
#pragma once

#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/record.h"
#include "protocol/sgf/syntax.h"

namespace goband::sgf {

struct Game {
  Record record{};                  // the main line
  std::optional<Colour> to_play{};  // as PL gives it, before the first move
  std::vector<Repair> warnings{};
};

// Fails, with the cause, on another game, an unplayable size or too many moves.
std::expected<Game, std::string> read_game(const Tree& tree);

// The move of a B or W property, which may be off the board. None for anything else.
std::optional<Move> move_of(const Property& property, Size size);

// Applies an AB, AW or AE property. False if it names anything but points of the board.
bool set_up(const Property& property, Board& board);
bool is_set_up(const Property& property);

}  // namespace goband::sgf
