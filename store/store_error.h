#pragma once

#include <stdexcept>

namespace goband {

// The store cannot do its work, through no fault of the message in hand: a full disk, say.
class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace goband
