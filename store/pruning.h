// Walks through the inbox and the outbox in order, and removes from them.
#pragma once

#include "store/inbox.h"

namespace goband {

enum class Tray : std::uint8_t { inbox, outbox };

struct TrayEntry {
  std::int64_t id = 0;
  Time time{};           // of its arrival, or of its queueing
  bool is_open = false;  // still to be handled, or sent
  std::optional<GameNumber> game{};
  std::size_t bytes = 0;  // of a raw message
};

std::vector<TrayEntry> entries_after(Store& store, Tray tray, std::int64_t after, int most);
void remove_entry(Store& store, Tray tray, std::int64_t id);
void replace_raw(Store& store, InboxId id, std::string_view raw);

// Every entry up to this one has been tidied.
std::int64_t tidy_mark(Store& store, Tray tray);
void set_tidy_mark(Store& store, Tray tray, std::int64_t id);

}  // namespace goband
