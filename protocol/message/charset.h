// Turns bytes of any charset, declared rightly, wrongly or not at all, into UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace goband {

bool is_valid_utf8(std::string_view bytes);

// Always valid UTF-8, without a byte-order mark. A byte-order mark outranks the declaration, and
// the declaration is dropped where the bytes contradict it. What cannot be read becomes U+FFFD.
std::string to_utf8(std::string_view bytes, std::string_view declared_charset = {});

// Undoes what phones and input methods substitute: no-break spaces, full-width characters, dashes
// and curly quotes become ASCII, and invisible marks go. All else stays, and so do the lines.
std::string fold_to_ascii(std::string_view utf8);

}  // namespace goband
