#include "game/record.h"

#include <utility>

namespace goband {

Replay replay(const Record& record, const Rules& rules) {
  Replay replayed{History(Board(record.size, record.setup))};
  if (record.is_fragment) return replayed;
  for (const RecordedMove& recorded : record.moves) {
    auto turn = replayed.history.judge(recorded.move, rules);
    if (!turn) {
      replayed.illegal = turn.error();
      break;
    }
    replayed.history.append(std::move(*turn));
  }
  return replayed;
}

}  // namespace goband
