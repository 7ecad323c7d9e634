#include "protocol/notation/findings.h"

#include <fmt/core.h>

namespace goband {
namespace {

void add(std::vector<std::string>& remarks, std::size_t line, std::string_view text) {
  constexpr std::size_t most = 100;
  if (remarks.size() < most) remarks.push_back(fmt::format("line {}: {}", line, text));
}

}  // namespace

void Findings::warn(std::size_t line, std::string_view what) {
  add(reading.warnings, line + options.first_line, what);
}

void Findings::decline(std::size_t line, std::string_view why) {
  add(reading.declined, line + options.first_line, why);
}

}  // namespace goband
