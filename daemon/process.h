// Another program, spoken to through its standard input and output.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <expected>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace goband {

// Errors are phrases that follow the program's name, such as "did not answer in time".
class Process {
 public:
  struct Patience {
    std::chrono::steady_clock::time_point deadline{};
    std::stop_token stop{};
  };

  // Its standard error is dropped. Throws std::system_error if it cannot be started.
  explicit Process(const std::vector<std::string>& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Kills the program with its children, and reaps it.
  ~Process();

  std::expected<void, std::string> write(std::string_view bytes, const Patience& patience);
  // At least one byte.
  std::expected<std::string, std::string> read(const Patience& patience);

 private:
  std::expected<void, std::string> wait_for(short event, const Patience& patience) const;
  std::string manner_of_ending() const;

  pid_t id_ = 0;
  int socket_ = -1;
};

}  // namespace goband
