// Words of the configuration file, as they are compared and as errors show them.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace goband {

std::string in_lower_case(std::string_view word);
bool has_control_character(std::string_view text);
// Cut short, and fit for a one-line error.
std::string shown(std::string_view text);
// The name that takes the fewest edits to reach.
std::string_view nearest_name(std::string_view word, std::span<const std::string_view> names);

}  // namespace goband
