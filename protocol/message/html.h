// HTML mail as the plain text that its sender might have written instead.
#pragma once

#include <string>
#include <string_view>

namespace goband {

// Takes and gives UTF-8. Quoted passages get "> " marks, and preformatted ones keep their layout.
// The cost is linear, however the tags nest.
std::string html_to_text(std::string_view html);

}  // namespace goband
