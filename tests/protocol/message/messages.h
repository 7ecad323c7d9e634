// Builds messages for tests, and shows their own text briefly.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "protocol/message/message.h"
#include "protocol/text.h"

namespace goband {

inline const std::string from_alice = "From: Alice Smith <alice@example.org>\n";
inline const std::string reply_header = from_alice + "In-Reply-To: <1@example.org>\n";

inline Message parsed(std::string_view raw) {
  auto message = parse_message(raw);
  if (!message) throw std::runtime_error(message.error());
  return *std::move(message);
}

// The lines that are not blank, trimmed and joined by "|".
inline std::string in_brief(std::string_view text) {
  std::string brief;
  for (const auto line : lines_of(text)) {
    if (!trim(line).empty()) brief.append(brief.empty() ? "" : "|").append(trim(line));
  }
  return brief;
}

inline std::string own(const std::string& body, const std::string& header = reply_header) {
  return in_brief(parsed(header + "\n" + body).own_text);
}

inline bool has_line(const std::string& brief, const std::string& line) {
  return ("|" + brief + "|").contains("|" + line + "|");
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

}  // namespace goband
