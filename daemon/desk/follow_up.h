#pragma once

#include "daemon/referee/sitting.h"
#include "store/store.h"

namespace goband {

// What a ruling brings with it, before anyone is told: a game that it ends is rated, and the
// ratings of a result that it replaces are taken back.
void follow_up(Store& store, Sitting& sitting);

}  // namespace goband
