#include "protocol/message/parts.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "protocol/message/headers.h"
#include "protocol/text.h"

namespace goband {
namespace {

Part part_of(const Envelope& envelope, std::string_view default_type) {
  const auto parameters = [&](std::string_view name) {
    return decode_parameters(on_one_line(envelope.find(name).value_or("")));
  };
  Part part{.type = parameters("Content-Type"),
            .disposition = parameters("Content-Disposition"),
            .encoding = envelope.find("Content-Transfer-Encoding").value_or(""),
            .body = envelope.body};
  if (!part.type.value.contains('/')) part.type.value = default_type;
  return part;
}

class Splitter {
 public:
  explicit Splitter(const Envelope& message) : rest_(message.body) {
    open(part_of(message, "text/plain"));
  }

  std::expected<std::vector<Part>, std::string> run() && {
    std::size_t header_bytes = 0;
    while (!rest_.empty() && !levels_.empty()) {
      if (levels_.size() > max_mime_nesting || path_.size() > max_mime_nesting + 1) {
        return std::unexpected(
            fmt::format("the message is past the limit of {} on MIME nesting", max_mime_nesting));
      }
      const char* line_start = rest_.data();
      const auto delimiter = delimiter_in(take_line(rest_));
      if (!delimiter) continue;
      close_below(delimiter->level, line_start);
      if (delimiter->is_last) {
        std::erase_if(levels_, [&](const auto& entry) { return entry.second == delimiter->level; });
        continue;
      }
      if (parts_.size() > max_mime_parts) {
        return std::unexpected(
            fmt::format("the message is past the limit of {} MIME parts", max_mime_parts));
      }
      const Envelope envelope = split_fields(rest_);
      header_bytes += rest_.size() - envelope.body.size();
      if (envelope.is_overfull || header_bytes > max_header_bytes) {
        return std::unexpected(header_limit_error());
      }
      open_child(envelope);
    }
    return std::move(parts_);
  }

 private:
  struct Delimiter {
    std::size_t level;
    bool is_last;
  };

  std::optional<Delimiter> delimiter_in(std::string_view line) const {
    if (!line.starts_with("--")) return std::nullopt;
    line = trim(line.substr(2));
    if (const auto found = levels_.find(line); found != levels_.end()) {
      return Delimiter{found->second, false};
    }
    if (!line.ends_with("--")) return std::nullopt;
    const auto found = levels_.find(line.substr(0, line.size() - 2));
    if (found == levels_.end()) return std::nullopt;
    return Delimiter{found->second, true};
  }

  void open(Part part) {
    const std::string boundary(trim(part.type.parameter("boundary")));
    if (part.type.value.starts_with("multipart/") && !boundary.empty()) {
      levels_.emplace(boundary, path_.size());
    }
    path_.push_back(parts_.size());
    parts_.push_back(std::move(part));
  }

  void open_child(const Envelope& envelope) {
    Part& parent = parts_[path_.back()];
    parent.children.push_back(parts_.size());
    const bool is_digest = parent.type.value == "multipart/digest";
    Part part = part_of(envelope, is_digest ? "message/rfc822" : "text/plain");
    part.raw = rest_;
    rest_ = envelope.body;
    open(std::move(part));
  }

  // The line end before a delimiter belongs to the delimiter.
  void close_below(std::size_t level, const char* end) {
    for (; path_.size() > level + 1; path_.pop_back()) {
      for (auto* text : {&parts_[path_.back()].raw, &parts_[path_.back()].body}) {
        *text = {text->data(), end};
        if (text->ends_with('\n')) text->remove_suffix(1);
        if (text->ends_with('\r')) text->remove_suffix(1);
      }
    }
    std::erase_if(levels_, [&](const auto& entry) { return entry.second > level; });
  }

  std::string_view rest_;
  std::vector<Part> parts_;
  std::vector<std::size_t> path_;  // the parts that are open, outermost first
  std::map<std::string, std::size_t, std::less<>> levels_;  // boundary -> place in path_
};

}  // namespace

std::string Part::file_name() const {
  const std::string name = disposition.parameter("filename");
  return on_one_line(name.empty() ? type.parameter("name") : name);
}

std::expected<std::vector<Part>, std::string> split_parts(const Envelope& message) {
  return Splitter(message).run();
}

std::string header_limit_error() {
  return fmt::format("the message's header is past the limit of {} fields or {} MiB",
                     max_header_fields, max_header_bytes >> 20U);
}

}  // namespace goband
