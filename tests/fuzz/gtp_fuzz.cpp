#include <cstdint>
#include <cstdlib>

#include "protocol/gtp/gtp.h"

// Whatever an engine says, a move is on the board and an error is one line.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace goband;
  std::string received(reinterpret_cast<const char*>(data), size);
  auto response = take_gtp_response(received);
  for (; response && *response; response = take_gtp_response(received)) {
    const auto move = parse_gtp_move((*response)->text, square(9));
    if (move && move->point && !square(9).contains(*move->point)) std::abort();
  }
  if (!response && response.error().contains('\n')) std::abort();
  return 0;
}
