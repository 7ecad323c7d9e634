// The sketch and the trace of each archived game. A search for a position reads all the sketches,
// and SQLite takes longer to fetch a row than we take to test one, so a row holds a block of games.
#pragma once

#include <functional>

#include "game/game.h"
#include "game/search/trace.h"
#include "store/store.h"

namespace goband {

// Stored byte for byte.
struct IndexedGame {
  GameNumber number = 0;
  int day = 0;
  int winning_colour = -1;
  int trace_length = 0;
  Sketch sketch{};

  std::optional<Colour> winner() const {
    return winning_colour < 0 ? std::nullopt : std::optional(static_cast<Colour>(winning_colour));
  }
};

void add_to_search_index(Store& store, GameNumber number, int day, std::optional<Colour> winner,
                         const History& history);
void remove_from_search_index(Store& store, GameNumber number);

// A trace is read only if it is asked for, and lasts until the visit ends.
void for_each_indexed_game(Store& store,
                           const std::function<void(const IndexedGame&, const LazyTrace&)>& visit);

}  // namespace goband
