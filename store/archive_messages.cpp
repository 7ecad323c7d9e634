#include "store/archive_messages.h"

namespace goband {

std::vector<KeptMessage> messages_of_game(Store& store, GameNumber game) {
  std::vector<KeptMessage> messages;
  Rows rows = store.query(
      "SELECT arrived, 0, id FROM inbox WHERE game = ?1 UNION ALL "
      "SELECT queued, 1, id FROM outbox WHERE game = ?1 ORDER BY 1, 2, 3",
      {game});
  while (rows.next()) {
    messages.push_back({rows.get<Time>(0), rows.get<bool>(1), rows.get<std::int64_t>(2)});
  }
  return messages;
}

}  // namespace goband
