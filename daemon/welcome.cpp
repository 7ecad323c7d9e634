#include "daemon/welcome.h"

#include <fmt/core.h>

namespace goband {

std::string welcome(const Config& config, const ConfigSource& source) {
  const std::string say = fmt::format(
      "./run {}say --from", source.data ? fmt::format("--data {} ", source.data->string()) : "");
  const bool has_engine = !config.engines.empty();
  return fmt::format(
      "\ngoband is running. To play a first move, type this in another terminal:\n\n"
      "    {0} you@example.org \"new game size 9{1}\"\n"
      "    {0} you@example.org \"5-E\"\n\n"
      "Ctrl-C stops it. To referee real mail and news, see docs/running.md.\n\n",
      say, has_engine ? fmt::format(" against {}", config.engines.begin()->first) : "");
}

}  // namespace goband
