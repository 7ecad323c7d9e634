// The files of templates/ and static/, which web.cmake builds into the program.
#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace goband::web {

struct File {
  std::string_view name;  // "static/style.css"
  std::string_view text;
};

std::span<const File> files();

inline std::optional<std::string_view> file_named(std::string_view name) {
  for (const File& file : files()) {
    if (file.name == name) return file.text;
  }
  return std::nullopt;
}

}  // namespace goband::web
