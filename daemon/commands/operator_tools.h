// What the operator's commands share.
#pragma once

#include "daemon/commands/command.h"
#include "game/game.h"

namespace goband {

// A mistyped folder must not pass for a sound, empty store.
Config config_with_store(const Context& context);

// Prints what the players are told.
int end_game(const Context& context, GameNumber number, std::optional<Result> result,
             const std::optional<std::string>& reason);

}  // namespace goband
