// Tells people from programs, and reads what a bounce says.
#pragma once

#include <vector>

#include "protocol/message/message.h"
#include "protocol/message/parts.h"

namespace goband {

// `parts` may be empty, and then the header alone decides.
Author author_of(const Message& message, const std::vector<Part>& parts);

Bounce read_bounce(const Message& message, const std::vector<Part>& parts);

}  // namespace goband
