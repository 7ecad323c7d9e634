// GNU Go, as a second opinion. A test that needs it reports itself skipped without it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace goband {

constexpr const char* gnugo_path = "/usr/games/gnugo";

inline bool has_gnugo() { return std::filesystem::exists(gnugo_path); }

inline std::vector<std::string> gnugo_command(std::vector<std::string> options = {}) {
  options.insert(options.begin(), {gnugo_path, "--mode", "gtp"});
  return options;
}

}  // namespace goband
