// How each source and outlet of the running daemon fares, for other processes to see.
#pragma once

#include <string>
#include <vector>

#include "store/store.h"

namespace goband {

struct LinkState {
  std::string name{};
  std::string trouble{};  // empty while all is well
  Time since{};           // it has been well, or in trouble
  std::optional<Time> last_sound{};
};

void save_link_state(Store& store, const LinkState& state);
std::vector<LinkState> link_states(Store& store);
void clear_link_states(Store& store);

}  // namespace goband
