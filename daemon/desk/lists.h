// The answers to `games`, `offers` and `ratings`.
#pragma once

#include "daemon/desk/office.h"

namespace goband {

// An article's list leaves out private games.
Text list_games(Office& office, PlayerId player, Door door);
Text list_offers(Office& office);
Text list_ratings(Store& store, PlayerId asker);

}  // namespace goband
