#include "protocol/message/containers.h"

#include <algorithm>
#include <optional>

#include "protocol/message/envelope.h"
#include "protocol/text.h"

namespace goband {
namespace {

std::optional<std::size_t> rnews_size(std::string_view line) {
  if (!line.starts_with("#!")) return std::nullopt;
  const auto words = words_of(line.substr(2, 80));
  if (words.size() < 2 || words[0] != "rnews") return std::nullopt;
  return parse_number(words[1]);
}

// A body may hold an unescaped "From " line, even a dated one, but no header follows that.
bool opens_mbox_message(std::string_view line, std::string_view rest) {
  constexpr std::size_t enough_header = 4096;
  if (!is_mbox_line(line)) return false;
  // Looking no further than the next candidate keeps the cost linear.
  rest = rest.substr(0, enough_header);
  const Envelope envelope = split_fields(rest.substr(0, rest.find("\nFrom ")));
  return envelope.is_of_a_message() || envelope.fields.size() > 1 ||
         (envelope.fields.size() == 1 && envelope.body.empty()) ||
         envelope.find("Subject").has_value();
}

std::string unescaped_from_mbox(std::string_view text) {
  if (text.ends_with("\n\n")) text.remove_suffix(1);
  if (text.ends_with("\n\r\n")) text.remove_suffix(2);
  std::string message;
  message.reserve(text.size());
  while (!text.empty()) {
    const auto line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    const auto marks = std::min(line.find_first_not_of('>'), line.size());
    message += line.substr(marks > 0 && line.substr(marks).starts_with("From ") ? 1 : 0);
    text.remove_prefix(line.size());
  }
  return message;
}

// The stated size is trusted only if it leads to the next article: batches get their line ends
// changed on the way.
std::size_t trusted_size(std::string_view rest, std::size_t size) {
  if (size > rest.size()) return 0;
  return size == rest.size() || rest.substr(size).starts_with("#! rnews") ? size : 0;
}

}  // namespace

Container container_of(std::string_view bytes) {
  auto rest = without_leading_blanks(bytes);
  const auto first = take_line(rest);
  if (rnews_size(first)) return Container::rnews;
  if (opens_mbox_message(first, rest)) return Container::mbox;
  if (is_archive_line(first)) return Container::thread;
  if (split_message(bytes).is_of_a_message()) return Container::message;
  // A saved page has the thread's title on top.
  constexpr int title_lines = 5;
  for (int line = 0; line < title_lines; ++line) {
    if (is_archive_line(take_line(rest))) return Container::thread;
  }
  return Container::none;
}

std::vector<RawMessage> split_messages(std::string_view bytes) {
  const Container container = container_of(bytes);
  if (container == Container::none) return {};
  if (container == Container::message) return {{.text = std::string(bytes)}};

  std::vector<RawMessage> messages;
  const auto offset_of = [&](std::string_view rest) { return bytes.size() - rest.size(); };
  std::size_t start = 0;
  const auto finish = [&](std::size_t end) {
    if (messages.empty()) return;
    const auto text = bytes.substr(start, end - start);
    messages.back().text = container == Container::mbox ? unescaped_from_mbox(text) : text;
  };
  auto rest = without_leading_blanks(bytes);
  auto number = static_cast<int>(std::ranges::count(bytes.substr(0, offset_of(rest)), '\n'));
  for (std::size_t trusted_end = 0; !rest.empty();) {
    const auto offset = offset_of(rest);
    const auto line = take_line(rest);
    ++number;
    const bool opens = container == Container::mbox    ? opens_mbox_message(line, rest)
                       : container == Container::rnews ? offset >= trusted_end && rnews_size(line)
                                                       : is_archive_line(line);
    if (!opens) continue;
    finish(offset);
    const bool keeps_line = container == Container::thread;
    messages.push_back({.line = keeps_line ? number : number + 1, .offset = offset});
    start = keeps_line ? offset : offset_of(rest);
    if (container == Container::rnews) trusted_end = start + trusted_size(rest, *rnews_size(line));
  }
  finish(bytes.size());
  return messages;
}

}  // namespace goband
