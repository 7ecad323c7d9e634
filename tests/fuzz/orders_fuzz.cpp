// Orders, options and time controls, from any text.
#include <cstdint>
#include <cstdlib>

#include "protocol/message/charset.h"
#include "protocol/notation/orders.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto orders =
      goband::read_orders(goband::to_utf8({reinterpret_cast<const char*>(data), size}));
  if (orders.others.size() > goband::max_orders) std::abort();
  return 0;
}
