// The MIME structure of a message, found in one pass and without copying. GMime's own parser
// builds an object for every part and field before any limit could be checked.
#pragma once

#include <cstddef>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/message/envelope.h"
#include "protocol/message/gmime.h"

namespace goband {

constexpr std::size_t max_mime_parts = 10000;

struct Part {
  ParameterisedValue type{};
  ParameterisedValue disposition{};
  std::string_view encoding{};
  std::string_view raw{};   // header and body; empty for the message itself
  std::string_view body{};  // still encoded
  std::vector<std::size_t> children{};

  std::string content() const { return decode_content(body, encoding); }
  std::string file_name() const;
};

// The message itself is first, and each part precedes its children. An enclosed message is one
// part. Fails past a limit, naming it.
std::expected<std::vector<Part>, std::string> split_parts(const Envelope& message);

std::string header_limit_error();

}  // namespace goband
