#include "daemon/desk/catching_up.h"

#include <limits>

#include "daemon/desk/routing.h"
#include "store/numbers.h"

namespace goband {
namespace {

constexpr std::string_view catching_up_fact = "catching up";

}  // namespace

void begin_catching_up(Store& store) { store.set_fact(catching_up_fact, "yes"); }
bool is_catching_up(Store& store) { return store.fact(catching_up_fact) == "yes"; }
void end_catching_up(Store& store) { store.set_fact(catching_up_fact, "no"); }

void reserve_lost_numbers(Office& office) {
  Store& store = office.store;
  const GameNumber floor = next_game_number(store);
  std::set<std::pair<GameNumber, MessageId>> claims;
  for (const InboxId id : pending_by_arrival(store, std::numeric_limits<int>::max())) {
    const auto message = parse_headers(load_raw(store, id).value_or(""));
    const auto number = message ? thread_of(office, *message).tag : std::nullopt;
    if (!number || *number < 1 || *number >= floor || game_exists(store, *number)) continue;
    for (const MessageId& reference : message->references) claims.emplace(*number, reference);
  }
  // The lowest number wins, since a rematch's messages also refer to the game before it.
  for (const auto& [number, opener] : claims) reserve_game_number(store, opener.text, number);
}

}  // namespace goband
