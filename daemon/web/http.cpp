#include "daemon/web/http.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "protocol/text.h"

namespace goband::web {
namespace {

std::string decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view digits = text.substr(at + 1, 2);
    unsigned char byte = 0;
    if (text[at] == '%' && digits.size() == 2 &&
        std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end()) {
      plain += static_cast<char>(byte);
      at += 2;
    } else {
      plain += text[at] == '+' ? ' ' : text[at];
    }
  }
  return plain;
}

std::string encoded(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    if (is_letter(c) || is_digit(c) || c == '-' || c == '.' || c == '_') {
      safe += c;
    } else {
      safe += c == ' ' ? "+" : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return safe;
}

}  // namespace

Query Query::parse(std::string_view text) {
  Query query;
  while (!text.empty()) {
    const std::string_view pair = text.substr(0, text.find('&'));
    text.remove_prefix(std::min(pair.size() + 1, text.size()));
    const auto equals = pair.find('=');
    if (equals == pair.npos) continue;
    query.values_[decoded(pair.substr(0, equals))] = decoded(pair.substr(equals + 1));
  }
  std::erase_if(query.values_, [](const auto& entry) { return trim(entry.second).empty(); });
  return query;
}

std::string Query::operator[](const std::string& name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? "" : found->second;
}

Query Query::with(const std::string& name, const std::string& value) const {
  Query changed = *this;
  changed.values_.erase(name);
  if (!value.empty()) changed.values_[name] = value;
  return changed;
}

std::string Query::text() const {
  std::string text = "?";
  for (const auto& [name, value] : values_) {
    text += fmt::format("{}{}={}", text.size() > 1 ? "&" : "", encoded(name), encoded(value));
  }
  return text;
}

}  // namespace goband::web
