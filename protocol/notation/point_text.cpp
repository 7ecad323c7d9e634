#include "protocol/notation/point_text.h"

#include <fmt/core.h>

#include "protocol/text.h"

namespace goband {
namespace {

constexpr std::string_view column_letters = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

std::optional<int> take_column(std::string_view& text) {
  const auto column = text.empty() ? std::nullopt : column_of(text.front());
  if (column) text.remove_prefix(1);
  return column;
}

std::optional<int> take_label(std::string_view& text) {
  if (text.empty() || !is_digit(text[0]) || text[0] == '0') return std::nullopt;
  const std::size_t digits = text.size() > 1 && is_digit(text[1]) ? 2 : 1;
  const auto label = parse_number(text.substr(0, digits));
  text.remove_prefix(digits);
  return label;
}

}  // namespace

Point WrittenPoint::on(Size size, Numbering numbering) const {
  return {column, numbering == Numbering::net ? label - 1 : size.height - label};
}

char column_letter(int column) {
  return column >= 0 && column < max_board_lines ? column_letters[column] : '?';
}

std::optional<int> column_of(char letter) {
  if (!is_letter(letter) || lower(letter) == 'i') return std::nullopt;
  return lower(letter) - 'a' - (lower(letter) > 'i' ? 1 : 0);
}

int row_label(int row, Size size, Numbering numbering) {
  return numbering == Numbering::net ? row + 1 : size.height - row;
}

std::optional<WrittenPoint> take_point(std::string_view& text) {
  std::string_view rest = text;
  std::optional<int> label = take_label(rest);
  const Numbering spelling = label ? Numbering::net : Numbering::standard;
  if (label && rest.starts_with('-')) rest.remove_prefix(1);
  const auto column = take_column(rest);
  if (!column) return std::nullopt;
  if (!label) {
    if (rest.starts_with('-') || rest.starts_with(' ')) rest.remove_prefix(1);
    label = take_label(rest);
  }
  if (!label || (!rest.empty() && (is_letter(rest[0]) || is_digit(rest[0])))) return std::nullopt;
  text = rest;
  return WrittenPoint{*column, *label, spelling};
}

std::optional<WrittenPoint> parse_point(std::string_view text) {
  const auto point = take_point(text);
  return text.empty() ? point : std::nullopt;
}

std::string point_text(std::optional<Point> point, Size size, Numbering numbering) {
  if (!point) return "pass";
  const char letter = column_letter(point->column);
  const int label = row_label(point->row, size, numbering);
  return numbering == Numbering::net ? fmt::format("{}-{}", label, letter)
                                     : fmt::format("{}{}", letter, label);
}

}  // namespace goband
