#include "daemon/commands/command.h"

namespace goband {

std::vector<CommandEntry>& commands() {
  static std::vector<CommandEntry> all;
  return all;
}

}  // namespace goband
