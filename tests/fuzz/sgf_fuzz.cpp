// Any bytes are read or declined, and what we write of a game reads back with the same moves.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "protocol/notation/reading.h"
#include "protocol/sgf/reader.h"
#include "protocol/sgf/writer.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace goband;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  for (const FoundGame& game : read_file_contents(bytes).games) {
    const Record& record = game.record;
    const std::string text = sgf::write_game(record, game.sgf);
    const auto tree = sgf::parse_tree(text);
    if (!tree) continue;  // forks that we add can take a tree past the nesting limit
    const auto again = sgf::read_game(*tree);
    if (!tree->repairs.empty() || !again) std::abort();
    // SGF has no spelling for some points off the board.
    if (record.is_fragment || replay(record, record.rules).illegal) continue;
    if (!std::ranges::equal(again->record.moves, record.moves, {}, &RecordedMove::move,
                            &RecordedMove::move)) {
      std::abort();
    }
  }
  return 0;
}
