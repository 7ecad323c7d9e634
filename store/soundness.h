// Checks a whole store: the file, every game, and what the tables say of each other.
#pragma once

#include "store/store.h"

namespace goband {

struct Soundness {
  int games = 0;
  std::int64_t moves = 0;             // judged again
  std::vector<std::string> faults{};  // a line each
};

// Sees the store at one moment, and holds up no writer.
Soundness examine(Store& store);

}  // namespace goband
