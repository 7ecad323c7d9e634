#include "store/search_index.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace goband {
namespace {

// So that a block's sketches fill one page. Both are part of the store's format.
constexpr int games_in_a_block = 24;
static_assert(sizeof(IndexedGame) == 168);

[[noreturn]] void fail() { throw StoreError("the archive's index is damaged"); }

template <typename T>
void unpack(std::string_view bytes, std::vector<T>& items) {
  if (bytes.size() % sizeof(T) != 0) fail();
  items.resize(bytes.size() / sizeof(T));
  if (!bytes.empty()) std::memcpy(items.data(), bytes.data(), bytes.size());
}

template <typename T>
Blob blob_of(const std::vector<T>& items) {
  return {{reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)}};
}

struct Block {
  int number = 0;
  std::vector<IndexedGame> games{};
  std::vector<Change> traces{};  // one after another, in the order of the games

  void load_traces(Store& store) {
    Rows row = store.query("SELECT traces FROM archive_traces WHERE block = ?", {number});
    unpack(row.next() ? row.text(0) : "", traces);
    std::ptrdiff_t length = 0;
    for (const IndexedGame& game : games) length += game.trace_length;
    if (length != std::ssize(traces)) fail();
  }

  void save(Store& store) const {
    store.run("INSERT OR REPLACE INTO archive_sketches VALUES (?, ?)", {number, blob_of(games)});
    store.run("INSERT OR REPLACE INTO archive_traces VALUES (?, ?)", {number, blob_of(traces)});
  }
};

void unpack_games(std::string_view bytes, Block& block) {
  unpack(bytes, block.games);
  if (std::ranges::any_of(block.games, [](const auto& game) { return game.trace_length < 0; })) {
    fail();
  }
}

Block block_of(Store& store, GameNumber game) {
  Block block{game / games_in_a_block};
  const auto games = store.value<std::string>("SELECT games FROM archive_sketches WHERE block = ?",
                                              {block.number});
  unpack_games(games.value_or(""), block);
  block.load_traces(store);
  return block;
}

}  // namespace

void add_to_search_index(Store& store, GameNumber number, int day, std::optional<Colour> winner,
                         const History& history) {
  const std::vector<Change> trace = trace_of(history);
  Block block = block_of(store, number);
  block.games.push_back({number, day, winner ? static_cast<int>(*winner) : -1,
                         static_cast<int>(trace.size()), sketch_of(history.start().size(), trace)});
  block.traces.insert(block.traces.end(), trace.begin(), trace.end());
  block.save(store);
}

void remove_from_search_index(Store& store, GameNumber number) {
  Block block = block_of(store, number);
  auto trace = block.traces.begin();
  for (auto game = block.games.begin(); game != block.games.end(); trace += game++->trace_length) {
    if (game->number != number) continue;
    block.traces.erase(trace, trace + game->trace_length);
    block.games.erase(game);
    return block.save(store);
  }
}

void for_each_indexed_game(Store& store,
                           const std::function<void(const IndexedGame&, const LazyTrace&)>& visit) {
  Block block;
  bool has_traces = false;
  std::size_t start = 0;
  std::size_t length = 0;
  const LazyTrace trace = [&] {
    if (!std::exchange(has_traces, true)) block.load_traces(store);
    return std::span<const Change>(block.traces).subspan(start, length);
  };
  for (Rows rows = store.query("SELECT block, games FROM archive_sketches"); rows.next();) {
    block.number = rows.get<int>(0);
    unpack_games(rows.text(1), block);
    has_traces = false;
    start = 0;
    for (const IndexedGame& game : block.games) {
      length = game.trace_length;
      visit(game, trace);
      start += length;
    }
  }
}

}  // namespace goband
