#include "protocol/connection.h"

#include <algorithm>

namespace goband {

void Connection::write(std::string_view bytes) {
  renew_deadline();
  send(bytes);
}

std::string Connection::read_line(std::size_t most) {
  std::string line;
  for (bool ended = false; !ended;) {
    if (unread_.empty()) unread_ = receive();
    const auto length = std::min(unread_.find('\n'), unread_.size());
    ended = length < unread_.size();
    line += unread_.substr(0, std::min(length, most - line.size()));
    unread_.remove_prefix(length + (ended ? 1 : 0));
  }
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

std::string Connection::read_bytes(std::size_t count, std::size_t most) {
  std::string bytes;
  while (count > 0) {
    if (unread_.empty()) unread_ = receive();
    const auto length = std::min(count, unread_.size());
    bytes += unread_.substr(0, std::min(length, most - bytes.size()));
    unread_.remove_prefix(length);
    count -= length;
  }
  return bytes;
}

bool Connection::has_input_within(std::chrono::milliseconds time) {
  return !unread_.empty() || can_receive_within(time);
}

void Connection::start_tls() {
  if (!unread_.empty()) throw PeerError("the server sent plain text where TLS should begin");
  renew_deadline();
  shake_hands();
}

}  // namespace goband
