// Game numbers. One that has been given out is never given to another game, even after a restore.
#pragma once

#include "game/game.h"
#include "store/store.h"

namespace goband {

// Past every game, and no lower than the floor.
GameNumber next_game_number(Store& store);
void raise_game_number_floor(Store& store, GameNumber floor);

// Keeps a number for the game that the message with this digest or Message-ID opens.
void reserve_game_number(Store& store, std::string_view opener, GameNumber number);
// The number reserved under either name if it is still free, or else the next.
GameNumber number_for_game(Store& store, std::string_view digest, std::string_view message_id);

}  // namespace goband
