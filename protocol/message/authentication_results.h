// What the site's own mail server found out about a mail's sender (RFC 8601).
#pragma once

#include <string_view>

#include "protocol/message/message.h"

namespace goband {

// True only if the topmost Authentication-Results is from `authserv_id` and reports dmarc=pass for
// the domain of the From address. Those below it may be the sender's own.
bool dmarc_passes(const Message& message, std::string_view authserv_id);

}  // namespace goband
