#pragma once

#include "daemon/referee/sitting.h"
#include "store/store.h"

namespace goband {

// Rates a game that the ruling ends, and takes back the ratings of a result that it replaces.
void settle_ratings(Store& store, Sitting& sitting);

}  // namespace goband
