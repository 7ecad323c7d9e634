#include "daemon/palette_png.h"

#include <boost/beast/zlib/deflate_stream.hpp>
#include <boost/crc.hpp>
#include <optional>
#include <stdexcept>
#include <unordered_map>

namespace goband {
namespace {

struct Indexed {
  std::string palette{};
  std::string rows{};  // each after a zero, for "no filter"
};

std::string big_endian(std::size_t number) {
  std::string bytes;
  for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(number >> shift);
  return bytes;
}

// None if more than 256 colours remain when the low bits of each channel are ignored.
std::optional<Indexed> indexed(std::span<const std::uint32_t> pixels, std::size_t width,
                               unsigned ignored_bits) {
  const std::uint32_t mask = (0xFFU >> ignored_bits << ignored_bits) * 0x010101U;
  std::unordered_map<std::uint32_t, char> places;
  Indexed image;
  for (std::size_t start = 0; start < pixels.size(); start += width) {
    image.rows += '\0';
    std::optional<std::uint32_t> previous;
    char place = 0;
    for (const std::uint32_t pixel : pixels.subspan(start, width)) {
      if (pixel != previous) {
        const auto [entry, is_new] = places.try_emplace(pixel & mask, places.size());
        if (places.size() > 256) return std::nullopt;
        if (is_new) image.palette += big_endian(pixel).substr(1);
        place = entry->second;
        previous = pixel;
      }
      image.rows += place;
    }
  }
  return image;
}

std::uint32_t adler32(std::string_view bytes) {
  constexpr std::uint64_t modulus = 65521;
  std::uint64_t low = 1;
  std::uint64_t high = 0;  // has room for the sums of 300 MB
  for (const unsigned char byte : bytes) high += low += byte;
  return static_cast<std::uint32_t>(high % modulus << 16U | low % modulus);
}

// In the format of RFC 1950.
std::string compressed(std::string_view bytes) {
  namespace zlib = boost::beast::zlib;
  zlib::deflate_stream stream;
  std::string packed(stream.upper_bound(bytes.size()), '\0');
  zlib::z_params buffers;
  buffers.next_in = bytes.data();
  buffers.avail_in = bytes.size();
  buffers.next_out = packed.data();
  buffers.avail_out = packed.size();
  boost::system::error_code error;
  stream.write(buffers, zlib::Flush::finish, error);
  if (error != zlib::error::end_of_stream) throw std::runtime_error("cannot compress a picture");
  packed.resize(buffers.total_out);
  return "\x78\x9C" + packed + big_endian(adler32(bytes));
}

std::string chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  boost::crc_32_type crc;
  crc.process_bytes(body.data(), body.size());
  return big_endian(data.size()) + body + big_endian(crc.checksum());
}

}  // namespace

std::string palette_png(std::span<const std::uint32_t> pixels, std::size_t width) {
  std::optional<Indexed> image;
  for (unsigned ignored_bits = 3; !image; ++ignored_bits) {
    image = indexed(pixels, width, ignored_bits);
  }
  const std::string eight_bit_palette = {8, 3, 0, 0, 0};
  return "\x89PNG\r\n\x1A\n" +
         chunk("IHDR", big_endian(width) + big_endian(pixels.size() / width) + eight_bit_palette) +
         chunk("PLTE", image->palette) + chunk("IDAT", compressed(image->rows)) + chunk("IEND", "");
}

}  // namespace goband
