#include "daemon/process.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>
#include <thread>

#include "daemon/spawn.h"

namespace goband {
namespace {

using namespace std::chrono_literals;

bool is_worth_retrying(int error) { return error == EINTR || error == EAGAIN; }

}  // namespace

Process::Process(const std::vector<std::string>& command) {
  // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "could not be started");
  }
  const auto id = spawn(command, {.input = ends[1], .output = ends[1]});
  close(ends[1]);
  if (!id) {
    close(ends[0]);
    throw std::system_error(id.error(), "could not be started");
  }
  id_ = *id;
  socket_ = ends[0];
}

Process::~Process() {
  close(socket_);
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // in case it has left its group
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

std::expected<void, std::string> Process::write(std::string_view bytes, const Patience& patience) {
  while (!bytes.empty()) {
    if (auto ready = wait_for(POLLOUT, patience); !ready) return ready;
    const auto sent = send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0 && !is_worth_retrying(errno)) return std::unexpected(manner_of_ending());
    if (sent > 0) bytes.remove_prefix(sent);
  }
  return {};
}

std::expected<std::string, std::string> Process::read(const Patience& patience) {
  std::array<char, 4096> bytes{};
  while (true) {
    if (auto ready = wait_for(POLLIN, patience); !ready) return std::unexpected(ready.error());
    const auto got = recv(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (got > 0) return std::string(bytes.data(), got);
    if (got == 0 || !is_worth_retrying(errno)) return std::unexpected(manner_of_ending());
  }
}

std::expected<void, std::string> Process::wait_for(short event, const Patience& patience) const {
  constexpr auto stop_check_interval = 50ms;
  while (!patience.stop.stop_requested()) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(
        patience.deadline - std::chrono::steady_clock::now());
    if (left <= 0ms) return std::unexpected("did not answer in time");
    pollfd watched{socket_, event, 0};
    const auto wait = std::min(left, stop_check_interval);
    if (poll(&watched, 1, static_cast<int>(wait.count())) > 0) return {};
  }
  return std::unexpected("was interrupted");
}

// Leaves the program unreaped, so that its id is still its own when the destructor kills it.
std::string Process::manner_of_ending() const {
  // A program's output closes a moment before it can be waited for.
  for (auto waited = 0ms; waited < 500ms; waited += 5ms) {
    siginfo_t ending{};
    if (waitid(P_PID, id_, &ending, WEXITED | WNOHANG | WNOWAIT) == 0 && ending.si_pid != 0) {
      return ending.si_code == CLD_EXITED ? fmt::format("exited with status {}", ending.si_status)
                                          : fmt::format("died of signal {}", ending.si_status);
    }
    std::this_thread::sleep_for(5ms);
  }
  return "closed its output";
}

}  // namespace goband
