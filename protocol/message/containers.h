// Files that hold messages: tells their kind from their content, and takes them apart.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace goband {

enum class Container : std::uint8_t {
  none,     // plain text, SGF or anything else
  message,  // one mail or article, A News and B News included
  mbox,
  rnews,   // a batch, with "#! rnews SIZE" before each article
  thread,  // an archive site's page, with "user@site (Name) (12/23/83)" before each article
};

// A byte-order mark and leading blank lines change nothing.
Container container_of(std::string_view bytes);

struct RawMessage {
  std::string text{};      // for parse_message
  int line = 1;            // the container's line on which `text` begins
  std::size_t offset = 0;  // the container's byte at which it, or its separator line, begins
};

// The messages of any container, in order; none for Container::none. An mbox's ">From " lines are
// unescaped. An article of a thread keeps its opening line, which parse_message reads as a header.
std::vector<RawMessage> split_messages(std::string_view bytes);

}  // namespace goband
