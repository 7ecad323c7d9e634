// Decides which of the moves in a message, if any, is the sender's next one.
#pragma once

#include "daemon/referee/sitting.h"

namespace goband {

void take_moves(Sitting& sitting, const Request& request);

// Refuses, if the player on turn has added the next move to a quoted table.
void look_for_quoted_move(Sitting& sitting, const Request& request);

}  // namespace goband
