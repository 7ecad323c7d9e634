#pragma once

#include "store/store.h"

namespace goband {

// Brings the store to this release's schema, and refuses one from a later release.
void migrate(Store& store);

}  // namespace goband
