// --rules, for the commands that take it.
#pragma once

#include <fmt/format.h>

#include "daemon/commands/command.h"
#include "game/rules.h"

namespace goband {

inline Rules rules_option(const std::string& name) {
  if (const auto rules = rules_named(name)) return *rules;
  std::vector<std::string_view> names;
  for (const Rules& rules : rule_sets()) names.push_back(rules.name);
  throw UsageError(fmt::format("--rules: \"{}\" is not one of {}", name, fmt::join(names, ", ")));
}

}  // namespace goband
