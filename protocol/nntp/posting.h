// What a news server checks in an article, adds to it, and lists of it. Line ends are LF.
#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "protocol/message/message.h"

namespace goband {

constexpr std::size_t max_post_bytes = std::size_t{1} << 20U;

// The header of a sound article that a reader may post, or else what is wrong with it.
std::expected<Message, std::string> check_posting(std::string_view raw);

struct Injection {
  std::string site{};
  MessageId id{};
  Time date{};
  std::string xref{};  // "GROUP:NUMBER", for each of its groups
};

// With an Xref, and with a Path, a Date and a Message-ID where it has none.
std::string injected(std::string_view raw, const Injection& injection);

// A header's value on one line, or that of ":bytes" or ":lines". Empty if there is none.
std::string header_for_listing(std::string_view raw, std::string_view name);

// RFC 2980's spelling, without which slrn does not use overviews.
constexpr std::string_view overview_format =
    "Subject:\nFrom:\nDate:\nMessage-ID:\nReferences:\nBytes:\nLines:\nXref:full\n";
std::string overview_of(std::string_view raw);

}  // namespace goband
