#include "protocol/message/charset.h"

#include <iconv.h>
#include <uchardet.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "protocol/message/utf8.h"
#include "protocol/text.h"

namespace goband {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view replacement = "\xEF\xBF\xBD";
constexpr std::string_view western = "cp1252";
constexpr std::size_t sample_bytes = 16384;

std::size_t ascii_prefix_length(std::string_view bytes) {
  std::size_t at = 0;
  for (std::uint64_t word = 0; at + sizeof word <= bytes.size(); at += sizeof word) {
    std::memcpy(&word, bytes.data() + at, sizeof word);
    if ((word & 0x8080808080808080U) != 0) break;
  }
  while (at < bytes.size() && is_ascii(bytes[at])) ++at;
  return at;
}

struct Decoded {
  std::string text{};
  std::size_t faults = 0;
  std::size_t sequences = 0;  // of valid non-ASCII UTF-8 in the input
};

Decoded repaired_utf8(std::string_view bytes) {
  Decoded result;
  while (!bytes.empty()) {
    const auto length = first_code_point(bytes).bytes;
    result.text += length == 0 ? replacement : bytes.substr(0, length);
    result.faults += length == 0 ? 1 : 0;
    result.sequences += length > 1 ? 1 : 0;
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

// Nothing if the charset is unknown.
std::optional<Decoded> convert(std::string_view bytes, std::string_view charset) {
  iconv_t opened = iconv_open("UTF-8", std::string(charset).c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  const std::size_t unit = charset.starts_with("utf-16") ? 2 : 1;
  Decoded result;
  std::array<char, 4096> buffer;
  char* in = const_cast<char*>(bytes.data());
  for (std::size_t left = bytes.size(), last = 0; last == 0;) {
    char* out = buffer.data();
    std::size_t room = buffer.size();
    last = left == 0 ? 1 : 0;  // one more round, for what the converter has held back
    const auto status = iconv(converter.get(), last != 0 ? nullptr : &in, &left, &out, &room);
    const bool is_fault = status == static_cast<std::size_t>(-1) && errno != E2BIG;
    result.text.append(buffer.data(), out);
    if (!is_fault) continue;
    result.text += replacement;
    ++result.faults;
    in += std::min(unit, left);
    left -= std::min(unit, left);
  }
  if (!is_valid_utf8(result.text)) result.text = repaired_utf8(result.text).text;
  return result;
}

// Programs name a charset and then use its vendor's superset.
std::string canonical(std::string_view declared) {
  static constexpr auto supersets = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"iso88591", western},
      {"latin1", western},
      {"windows1252", western},
      {"gb2312", "gb18030"},
      {"gbk", "gb18030"},
      {"xgbk", "gb18030"},
      {"euccn", "gb18030"},
      {"cp936", "gb18030"},
      {"euckr", "cp949"},
      {"ksc56011987", "cp949"},
      {"uhc", "cp949"},
      {"shiftjis", "cp932"},
      {"sjis", "cp932"},
      {"xsjis", "cp932"},
      {"windows31j", "cp932"},
      {"eucjp", "euc-jp-ms"},
      {"xeucjp", "euc-jp-ms"},
      {"big5", "cp950"},
      {"iso2022jp", "iso-2022-jp-3"},
      {"iso88598i", "iso-8859-8"},
      {"unicode11utf7", "utf-7"},
      {"xmacroman", "macintosh"},
      {"utf8", ""},
      {"usascii", ""},
      {"ascii", ""},
  });
  std::string name = lower(trim(declared));
  std::string key = name;
  std::erase_if(key, [](char c) { return c == '-' || c == '_' || c == ' '; });
  // iconv reads options out of other characters.
  if (!std::ranges::all_of(key, [](char c) { return is_letter(c) || is_digit(c); })) return "";
  for (const auto& [label, superset] : supersets) {
    if (key == label) return std::string(superset);
  }
  return name;
}

bool is_east_asian(std::string_view charset) {
  return charset == "gb18030" || charset == "cp949" || charset == "cp932" || charset == "cp950" ||
         charset == "euc-jp-ms";
}

// UTF-16 or UTF-32, by its mark or by where the zero bytes of its ASCII characters fall.
std::string_view wide_charset(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "utf-32le";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "utf-32be";
  if (bytes.starts_with("\xFF\xFE")) return "utf-16le";
  if (bytes.starts_with("\xFE\xFF")) return "utf-16be";
  const auto start = bytes.substr(0, 256);
  if (start.size() < 4 || !start.contains('\0')) return "";
  std::array<std::size_t, 2> zeros{};
  for (std::size_t at = 0; at < start.size(); ++at) zeros[at % 2] += start[at] == '\0' ? 1 : 0;
  if (zeros[1] * 4 > start.size() && zeros[0] * 8 < zeros[1]) return "utf-16le";
  if (zeros[0] * 4 > start.size() && zeros[1] * 8 < zeros[0]) return "utf-16be";
  return "";
}

// In a Latin script, accented letters stand alone or in pairs inside ASCII words. In the others
// whole words are made of high bytes.
bool looks_latin(std::string_view bytes) {
  constexpr std::string_view usual_controls =
      "\x80\x84\x85\x8A\x8C\x8E\x91\x92\x93\x94\x95\x96\x97\x99\x9A\x9C\x9E";
  std::size_t latin = 0;
  std::size_t other = 0;
  for (std::size_t at = ascii_prefix_length(bytes); at < bytes.size();) {
    std::size_t end = at;
    while (end < bytes.size() && !is_ascii(bytes[end])) ++end;
    const auto run = bytes.substr(at, end - at);
    const bool is_in_word =
        (at > 0 && is_letter(bytes[at - 1])) || (end < bytes.size() && is_letter(bytes[end]));
    const bool has_odd_control = std::ranges::any_of(run, [&](char c) {
      return static_cast<unsigned char>(c) < 0xA0 && !usual_controls.contains(c);
    });
    const auto spaces = static_cast<std::size_t>(std::ranges::count(run, '\xA0'));
    const bool fits = run.size() - spaces <= (is_in_word ? 2U : 1U) && !has_odd_control;
    (fits ? latin : other) += run.size();
    at = end + ascii_prefix_length(bytes.substr(end));
  }
  return latin >= other * 2;
}

std::string detected(std::string_view sample) {
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  return canonical(uchardet_get_charset(detector.get()));
}

// Statistics say little about a few bytes, so those are tried in order of likelihood.
std::string guessed_charset(std::string_view sample) {
  constexpr std::ptrdiff_t enough_for_statistics = 12;
  const bool is_long =
      std::ranges::count_if(sample, std::not_fn(is_ascii)) >= enough_for_statistics;
  const bool is_latin = looks_latin(sample);
  if (is_latin && !is_long) return std::string(western);
  const auto fits = [&](std::string_view charset) {
    const auto decoded = charset.empty() ? std::nullopt : convert(sample, charset);
    return decoded && decoded->faults <= sample.size() / 1024;
  };
  std::string charset = detected(sample);
  if ((is_long || is_east_asian(charset)) && fits(charset)) return charset;
  if (is_latin) return std::string(western);
  if (fits("gb2312")) return "gb18030";
  const bool has_shift_jis_lead = std::ranges::any_of(
      sample, [](char c) { return !is_ascii(c) && static_cast<unsigned char>(c) < 0xA0; });
  for (const std::string_view next : {has_shift_jis_lead ? "cp932" : "cp950", "gb18030"}) {
    if (fits(next)) return std::string(next);
  }
  return fits(charset) ? charset : std::string(western);
}

// Whether bytes that are valid UTF-8 may yet be in the declared charset.
bool is_utf8_by_chance(std::string_view bytes, std::string_view charset) {
  if (ascii_prefix_length(bytes) == bytes.size()) {
    return charset == "utf-7" || (charset.starts_with("iso-2022") && bytes.contains('\x1B'));
  }
  // East Asian text in UTF-8 would have sequences of three bytes.
  return is_east_asian(charset) &&
         std::ranges::none_of(bytes, [](char c) { return static_cast<unsigned char>(c) >= 0xE0; });
}

std::optional<std::string_view> folded(char32_t c) {
  const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  if (c == 0xA0 || within(0x2000, 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000) return " ";
  if (c == 0xAD || c == 0x34F || c == 0x61C || within(0x200B, 0x200F) || within(0x202A, 0x202E) ||
      within(0x2060, 0x2069) || within(0xFE00, 0xFE0F) || c == 0xFEFF || c == 0xFFFC) {
    return "";
  }
  if (within(0x2010, 0x2015) || c == 0x2212 || c == 0xFE58 || c == 0xFE63) return "-";
  if (within(0x2018, 0x201B) || c == 0x2032) return "'";
  if (within(0x201C, 0x201F) || c == 0x2033) return "\"";
  if (c == 0x2026) return "...";
  if (c == 0x3001) return ",";
  if (c == 0x3002) return ".";
  return std::nullopt;
}

}  // namespace

bool is_valid_utf8(std::string_view bytes) {
  while (true) {
    bytes.remove_prefix(ascii_prefix_length(bytes));
    if (bytes.empty()) return true;
    const auto length = first_code_point(bytes).bytes;
    if (length == 0) return false;
    bytes.remove_prefix(length);
  }
}

std::string to_utf8(std::string_view bytes, std::string_view declared_charset) {
  if (const auto wide = wide_charset(bytes); !wide.empty()) {
    if (const auto decoded = convert(bytes, wide)) return std::string(without_bom(decoded->text));
  }
  std::string charset = bytes.starts_with(utf8_bom) ? "" : canonical(declared_charset);
  bytes = without_bom(bytes);
  if (bytes.contains("\x1B$B") || bytes.contains("\x1B$@")) charset = "iso-2022-jp-3";
  const bool is_utf8 = is_valid_utf8(bytes);
  if (is_utf8 && !is_utf8_by_chance(bytes, charset)) return std::string(bytes);

  const auto sample =
      bytes.substr(std::max<std::size_t>(ascii_prefix_length(bytes), 256) - 256, sample_bytes);
  // Latin-1 is what programs declare when they do not know, and any bytes fit it.
  if (charset == western && !looks_latin(sample) && is_east_asian(detected(sample))) charset = "";
  if (!charset.empty()) {
    auto decoded = convert(bytes, charset);
    if (decoded && decoded->faults <= bytes.size() / 64) return std::move(decoded->text);
  }
  if (is_utf8) return std::string(bytes);
  if (const auto trial = repaired_utf8(sample); trial.sequences >= trial.faults) {
    return repaired_utf8(bytes).text;
  }
  auto decoded = convert(bytes, guessed_charset(sample));
  return decoded ? std::move(decoded->text) : repaired_utf8(bytes).text;
}

std::string fold_to_ascii(std::string_view utf8) {
  constexpr char32_t full_width_offset = 0xFEE0;
  std::string text;
  text.reserve(utf8.size());
  while (true) {
    const auto plain = ascii_prefix_length(utf8);
    text += utf8.substr(0, plain);
    utf8.remove_prefix(plain);
    if (utf8.empty()) return text;
    const auto [value, bytes] = first_code_point(utf8);
    const auto character = utf8.substr(0, std::max<std::size_t>(bytes, 1));
    if (value > full_width_offset + ' ' && value <= full_width_offset + '~') {
      text += static_cast<char>(value - full_width_offset);
    } else {
      text += folded(value).value_or(character);
    }
    utf8.remove_prefix(character.size());
  }
}

}  // namespace goband
