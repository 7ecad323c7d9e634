// Counts of recent happenings, for the rate limits.
#pragma once

#include <string_view>

#include "store/store.h"

namespace goband {

// No limit looks further back.
constexpr Duration tally_lifetime = std::chrono::days(30);

void add_tally(Store& store, std::string_view name, Time now);
// Marks made after `now` are left out, so that a clock that was ahead blocks nothing.
int count_tally(Store& store, std::string_view name, Duration span, Time now);
std::optional<Time> oldest_tally(Store& store, std::string_view name, Duration span, Time now);
void clear_tally(Store& store, std::string_view name);
void prune_tallies(Store& store, Time now);

}  // namespace goband
