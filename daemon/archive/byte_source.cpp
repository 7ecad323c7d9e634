#include "daemon/archive/byte_source.h"

#include <archive.h>
#include <archive_entry.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

namespace goband {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t packed_block_bytes = std::size_t{64} << 10U;

[[noreturn]] void fail_with_errno() { throw ReadError(std::generic_category().message(errno)); }

// Appends what `fill` puts into a buffer, without clearing that first.
template <typename Fill>
bool append_from(std::string& bytes, std::size_t most, Fill fill) {
  const auto buffer = std::make_unique_for_overwrite<char[]>(most);
  const std::size_t count = fill(buffer.get());
  bytes.append(buffer.get(), count);
  return count > 0;
}

bool is_hidden(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name.starts_with('.') || path.contains(".git/");
}

}  // namespace

FileSource::FileSource(std::string path)
    : path_(std::move(path)),
      opened_(path_ == "-" ? nullptr : std::fopen(path_.c_str(), "rb"), std::fclose),
      file_(path_ == "-" ? stdin : opened_.get()) {
  if (file_ == nullptr) fail_with_errno();
}

bool FileSource::read(std::string& bytes, std::size_t most) {
  return std::feof(file_) == 0 && append_from(bytes, most, [&](char* buffer) {
           const std::size_t count = std::fread(buffer, 1, most, file_);
           if (std::ferror(file_) != 0) fail_with_errno();
           bytes_read_ += count;
           return count;
         });
}

double FileSource::share_read() const {
  if (std::feof(file_) != 0) return 1;
  struct stat status{};
  if (fstat(fileno(file_), &status) != 0 || status.st_size == 0) return 0;
  return std::min(1.0, static_cast<double>(bytes_read_) / static_cast<double>(status.st_size));
}

bool is_packed(std::string_view start) {
  // zip, gzip, compress, xz and zstd
  constexpr std::string_view signs[] = {"PK\3\4"sv, "\x1F\x8B"sv, "\x1F\x9D"sv, "\3757zXZ\0"sv,
                                        "\x28\xB5\x2F\xFD"sv};
  const auto has = [&](std::size_t at, std::string_view sign) {
    return start.size() > at && start.substr(at).starts_with(sign);
  };
  const bool is_bzip2 = has(0, "BZh") && has(4, "1AY&SY");
  const bool is_tar = has(257, "ustar\0"sv) || has(257, "ustar  \0"sv);
  return is_bzip2 || is_tar ||
         std::ranges::any_of(signs, [&](std::string_view sign) { return has(0, sign); });
}

Unpacker::Unpacker(ByteSource& packed, std::string start)
    : packed_(packed),
      name_(packed.name()),
      block_(std::move(start)),
      archive_(nullptr, archive_read_free) {}

void Unpacker::open() {
  archive_.reset(archive_read_new());
  // Named one by one, since libarchive would run outside programs for some of the rest.
  for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_compress,
                             archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                             archive_read_support_filter_zstd, archive_read_support_format_tar,
                             archive_read_support_format_zip_streamable,
                             archive_read_support_format_raw, archive_read_support_format_empty}) {
    support(archive_.get());
  }
  const auto supplier = [](archive* /*from*/, void* self, const void** block) -> la_ssize_t {
    return static_cast<Unpacker*>(self)->supply(block);
  };
  if (archive_read_open(archive_.get(), this, nullptr, supplier, nullptr) != ARCHIVE_OK) {
    fail(ARCHIVE_FATAL);
  }
}

long Unpacker::supply(const void** block) noexcept {
  try {
    if (std::exchange(has_begun_, true)) {
      block_.clear();
      packed_.read(block_, packed_block_bytes);
    }
  } catch (const std::exception& error) {
    archive_set_error(archive_.get(), EIO, "%s", error.what());
    return -1;
  }
  *block = block_.data();
  return std::ssize(block_);
}

void Unpacker::fail(long status) {
  is_spent_ = status != ARCHIVE_FAILED && status != ARCHIVE_WARN;
  const char* cause = archive_error_string(archive_.get());
  throw ReadError(std::string("it cannot be unpacked: ") + (cause == nullptr ? "damaged" : cause));
}

bool Unpacker::next_file() {
  if (!archive_) open();
  while (!is_spent_) {
    name_ = packed_.name();
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) break;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail(ARCHIVE_FATAL);
    if (archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW) return true;
    const char* path = archive_entry_pathname(entry);
    if (path == nullptr) path = archive_entry_pathname_utf8(entry);
    name_.append("/").append(path == nullptr ? "?" : path);
    const bool is_file =
        archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr;
    if (is_file && !is_hidden(name_)) return true;
  }
  return false;
}

bool Unpacker::read(std::string& bytes, std::size_t most) {
  return append_from(bytes, most, [&](char* buffer) {
    const la_ssize_t count = archive_read_data(archive_.get(), buffer, most);
    if (count < 0) fail(count);
    return static_cast<std::size_t>(count);
  });
}

}  // namespace goband
