// Conditional moves. Nothing said about them is ever part of an announcement.
#pragma once

#include "daemon/referee/sitting.h"

namespace goband {

// Adds the request's branches to those that stand, replacing any that they contradict.
void take_plans(Sitting& sitting, const Request& request);
// Returns false if the player has none.
bool cancel_plans(Sitting& sitting, Colour seat);

// Plays every answer that is now due.
void follow_plans(Sitting& sitting);

}  // namespace goband
