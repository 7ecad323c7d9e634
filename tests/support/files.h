// Files for tests: our own fixtures, the public corpus, and scratch folders.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>

namespace goband {

// A path under tests/, which ctest names in GOBAND_TESTS. Without it, run from the source root.
inline std::filesystem::path fixture(const std::string& path) {
  const char* root = std::getenv("GOBAND_TESTS");
  return std::filesystem::path(root != nullptr ? root : "tests") / path;
}

// A path under GOBAND_CORPUS. A test that gets none reports itself skipped.
inline std::optional<std::filesystem::path> corpus(const std::string& path) {
  const char* root = std::getenv("GOBAND_CORPUS");
  if (root == nullptr || *root == '\0') return std::nullopt;
  return std::filesystem::path(root) / path;
}

inline std::string contents_of(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

class ScratchFolder {
 public:
  ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "goband-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    path_ = pattern;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace goband
