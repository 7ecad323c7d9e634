// Starting another program.
#pragma once

#include <sys/types.h>

#include <expected>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

namespace goband {

struct Descriptors {
  int input = -1;
  int output = -1;
  std::optional<int> errors{};  // none drops them
};

// Uses no shell. The program inherits no other descriptor and no blocked or ignored signal. It
// leads a process group, so that a wrapper script can be killed together with what it started.
std::expected<pid_t, std::error_code> spawn(std::vector<std::string> command,
                                            const Descriptors& descriptors);

}  // namespace goband
