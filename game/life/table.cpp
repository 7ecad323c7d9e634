#include "game/life/table.h"

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

namespace goband {

const ProofTable::Entry* ProofTable::find(std::uint64_t key) const {
  for (const Entry& entry : std::span(entries_).subspan(bucket_of(key), bucket_size)) {
    if (entry.key == key && entry.work != 0) return &entry;
  }
  return nullptr;
}

ProofTable::Entry& ProofTable::place_for(std::uint64_t key) {
  const auto bucket = std::span(entries_).subspan(bucket_of(key), bucket_size);
  const auto known = std::ranges::find(bucket, key, &Entry::key);
  if (known != bucket.end()) return *known;
  Entry& cheapest = *std::ranges::min_element(bucket, {}, &Entry::work);
  if (cheapest.work == 0) ++used_;
  cheapest = {key};
  return cheapest;
}

void ProofTable::grow() {
  const auto old = std::exchange(entries_, std::vector<Entry>(2 * entries_.size()));
  used_ = 0;
  for (const Entry& entry : old) {
    if (entry.work != 0) place_for(entry.key) = entry;
  }
}

void ProofTable::store(std::uint64_t key, ProofNumbers numbers, std::int64_t work) {
  if (4 * used_ > entries_.size() && entries_.size() * sizeof(Entry) < max_bytes) grow();
  Entry& entry = place_for(key);
  constexpr std::int64_t most = std::numeric_limits<std::uint32_t>::max();
  entry.work = static_cast<std::uint32_t>(std::clamp<std::int64_t>(entry.work + work, 1, most));
  entry.win = static_cast<std::uint16_t>(numbers.win);
  entry.lose = static_cast<std::uint16_t>(numbers.lose);
}

}  // namespace goband
