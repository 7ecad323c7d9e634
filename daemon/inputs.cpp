#include "daemon/inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <iterator>
#include <memory>
#include <system_error>
#include <vector>

#include "protocol/message/containers.h"
#include "protocol/text.h"

namespace goband {
namespace {

namespace fs = std::filesystem;
using Visit = std::function<void(const Document&)>;

bool holds_many(Container container) {
  return container != Container::none && container != Container::message;
}

std::expected<std::string, std::string> file_bytes(const std::string& path) {
  const auto failure = [] { return std::unexpected(std::generic_category().message(errno)); };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
  std::FILE* file = path == "-" ? stdin : opened.get();
  if (file == nullptr) return failure();
  std::string bytes;
  std::array<char, 65536> block;
  for (bool has_limit = true; std::feof(file) == 0;) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file));
    if (std::ferror(file) != 0) return failure();
    if (!has_limit || bytes.size() <= max_message_bytes) continue;
    has_limit = !holds_many(container_of(bytes));
    if (has_limit) {
      return std::unexpected(fmt::format("it is larger than {} MiB", max_message_bytes >> 20U));
    }
  }
  return bytes;
}

void visit_file(const std::string& path, const Visit& visit) {
  const auto bytes = file_bytes(path);
  if (!bytes) return visit({.name = path, .error = bytes.error()});
  const std::vector<RawMessage> messages = split_messages(*bytes);
  if (messages.empty()) return visit({.name = path, .bytes = *bytes});
  for (const RawMessage& raw : messages) {
    Document document{.name = path, .bytes = raw.text, .first_line = raw.line};
    if (auto message = parse_message(raw.text)) {
      document.message = std::move(*message);
    } else {
      document.error = fmt::format("line {}: {}", raw.line, message.error());
    }
    visit(document);
  }
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_maildir(const fs::path& path) { return is_folder(path / "cur") && is_folder(path / "new"); }

struct Entry {
  int number = 0;  // of an article in a spool
  std::string path{};
  bool is_folder = false;

  auto operator<=>(const Entry&) const = default;
};

// Leaves out hidden files, mail still being delivered, devices, and links to folders.
std::vector<Entry> entries_of(const std::string& folder, std::error_code& error) {
  const bool holds_mail = is_maildir(folder);
  std::vector<Entry> entries;
  for (fs::directory_iterator next(folder, error), end; next != end; next.increment(error)) {
    const std::string name = next->path().filename();
    std::error_code ignored;
    const bool is_inner = next->is_directory(ignored) && !next->is_symlink(ignored);
    const bool is_wanted = holds_mail ? name == "cur" || name == "new" || is_maildir(next->path())
                                      : !name.starts_with('.');
    if (is_wanted && (is_inner || next->is_regular_file(ignored))) {
      entries.push_back({parse_number(name).value_or(0), next->path(), is_inner});
    }
  }
  std::ranges::sort(entries);
  return entries;
}

template <typename T>
void append(std::vector<T>& all, std::vector<T>& more) {
  std::ranges::move(more, std::back_inserter(all));
}

}  // namespace

void for_each_document(std::span<const std::string> paths, const Visit& visit) {
  for (const std::string& path : paths) {
    std::vector<Entry> waiting = {{.path = path, .is_folder = path != "-" && is_folder(path)}};
    while (!waiting.empty()) {
      const Entry entry = std::move(waiting.back());
      waiting.pop_back();
      if (!entry.is_folder) {
        visit_file(entry.path, visit);
        continue;
      }
      std::error_code error;
      std::vector<Entry> inner = entries_of(entry.path, error);
      if (error) visit({.name = entry.path, .error = error.message()});
      std::move(inner.rbegin(), inner.rend(), std::back_inserter(waiting));
    }
  }
}

Reading read_document(const Document& document, std::optional<Numbering> numbering) {
  if (document.error) return {.declined = {*document.error}};
  const ReadingOptions options{numbering, document.first_line};
  return document.message ? read_message_contents(*document.message, options)
                          : read_file_contents(document.bytes, options);
}

std::expected<Reading, std::string> read_input(const std::string& path,
                                               std::optional<Numbering> numbering) {
  Reading all;
  visit_file(path, [&](const Document& document) {
    Reading reading = read_document(document, numbering);
    append(all.games, reading.games);
    append(all.positions, reading.positions);
    append(all.warnings, reading.warnings);
    append(all.declined, reading.declined);
    if (!all.diagram_numbering) all.diagram_numbering = reading.diagram_numbering;
  });
  if (!all.games.empty() || !all.positions.empty()) return all;
  return std::unexpected(fmt::format(
      "{}: {}", path, all.declined.empty() ? "no game or position found" : all.declined.front()));
}

}  // namespace goband
