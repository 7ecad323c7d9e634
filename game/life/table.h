// What the search remembers about fights, in bounded memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace goband {

// How much work the side to play may need to win, and its opponent. 0 is a proof.
struct ProofNumbers {
  static constexpr int infinite = 0xffff;

  int win = 1;
  int lose = 1;

  bool is_proven() const { return win == 0 || lose == 0; }
};

class ProofTable {
 public:
  struct Entry {
    std::uint64_t key = 0;
    std::uint32_t work = 0;  // the positions examined under this one; 0 marks a free entry
    std::uint16_t win = 0;
    std::uint16_t lose = 0;
  };

  static constexpr std::size_t max_bytes = std::size_t{32} << 20;

  const Entry* find(std::uint64_t key) const;
  void prefetch(std::uint64_t key) const { __builtin_prefetch(&entries_[bucket_of(key)]); }
  // Adds to the work already noted. A full table forgets what was cheapest to learn.
  void store(std::uint64_t key, ProofNumbers numbers, std::int64_t work);

 private:
  static constexpr std::size_t bucket_size = 4;

  std::size_t bucket_of(std::uint64_t key) const {
    return key & (entries_.size() - 1) & ~(bucket_size - 1);
  }
  Entry& place_for(std::uint64_t key);
  void grow();

  std::vector<Entry> entries_ = std::vector<Entry>(1024);
  std::size_t used_ = 0;
};

}  // namespace goband
