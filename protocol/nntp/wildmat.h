#pragma once

#include <string_view>

namespace goband {

// RFC 3977 4: patterns with * and ?, parted by commas. The last that matches decides, and one that
// begins with ! decides against.
bool matches_wildmat(std::string_view text, std::string_view wildmat);

}  // namespace goband
