// Files as streams of bytes, whether they lie on disk or are packed in another.
#pragma once

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

struct archive;  // NOLINT(readability-identifier-naming)

namespace goband {

// Its text is the cause alone, without the file's name.
class ReadError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class ByteSource {
 public:
  virtual ~ByteSource() = default;

  virtual const std::string& name() const = 0;
  // Appends up to `most` bytes. False, with none, at the end. Throws ReadError.
  virtual bool read(std::string& bytes, std::size_t most) = 0;
};

class FileSource final : public ByteSource {
 public:
  explicit FileSource(std::string path);  // "-" is standard input; throws ReadError

  const std::string& name() const override { return path_; }
  bool read(std::string& bytes, std::size_t most) override;
  double share_read() const;  // 0 for a pipe

 private:
  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened_;
  std::FILE* file_;
  std::size_t bytes_read_ = 0;
};

constexpr std::size_t bytes_that_show_packing = 512;

// Is this the start of a tar or zip file, or of a compressed one?
bool is_packed(std::string_view start);

// The files in a packed one, each in turn. Nothing is written to disk.
class Unpacker final : public ByteSource {
 public:
  // `start` has been read from `packed` already.
  Unpacker(ByteSource& packed, std::string start);
  Unpacker(const Unpacker&) = delete;
  Unpacker& operator=(const Unpacker&) = delete;

  // Passes over folders, links and hidden files. False at the end, and after damage was reported.
  bool next_file();
  const std::string& name() const override { return name_; }
  bool read(std::string& bytes, std::size_t most) override;

 private:
  void open();
  long supply(const void** block) noexcept;
  [[noreturn]] void fail(long status);

  ByteSource& packed_;
  std::string name_;
  std::string block_;  // the last that was handed to libarchive
  bool has_begun_ = false;
  bool is_spent_ = false;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace goband
