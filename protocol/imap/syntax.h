// The words of IMAP (RFC 3501 sections 4 and 9), as far as a reader of one mailbox needs them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/connection.h"

namespace goband {

// One response, as a flat row of words. Parentheses and the quotes of strings are dropped, and a
// literal is one word.
struct ImapResponse {
  std::string line{};  // up to its first literal
  std::vector<std::string> words{};

  bool has_word_at(std::size_t place, std::string_view word) const;
  // The word after `name`, which may be in any letter case; empty if there is none.
  std::string_view after(std::string_view name) const;
};

// A literal is cut a byte past max_message_bytes. Throws PeerError.
ImapResponse read_imap_response(Connection& connection);

std::string imap_quoted(std::string_view text);
// UTF-8 in the modified UTF-7 of mailbox names (RFC 3501 5.1.3).
std::string imap_mailbox_name(std::string_view name);

}  // namespace goband
