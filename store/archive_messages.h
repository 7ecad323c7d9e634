// The messages that have been kept with a game.
#pragma once

#include <cstdint>
#include <vector>

#include "store/inbox.h"

namespace goband {

struct KeptMessage {
  Time at{};
  bool is_ours = false;
  std::int64_t id = 0;  // in the outbox if it is ours, and else in the inbox
};

// In order of time, with a message before the answers that it brought.
std::vector<KeptMessage> messages_of_game(Store& store, GameNumber game);

}  // namespace goband
