#include "game/result.h"

#include <cctype>

namespace goband {

Result Result::of_count(Points black, Points white) {
  if (black == white) return {Kind::tie};
  if (black > white) return {Kind::count, Colour::black, black - white};
  return {Kind::count, Colour::white, white - black};
}

std::optional<Result> Result::parse(std::string_view text) {
  std::string word;
  for (const unsigned char c : text) {
    if (c == '(') break;  // records add remarks such as "(moves after 120 not recorded)"
    if (std::isspace(c) == 0) word += static_cast<char>(std::tolower(c));
  }
  if (word == "0" || word == "draw" || word == "jigo") return Result{Kind::tie};
  if (word == "void") return Result{Kind::no_result};
  if (!word.starts_with("b+") && !word.starts_with("w+")) return std::nullopt;

  const Colour winner = word[0] == 'b' ? Colour::black : Colour::white;
  const std::string_view how = std::string_view(word).substr(2);
  if (how.starts_with('r')) return Result{Kind::resignation, winner};
  if (how.starts_with('t')) return Result{Kind::time, winner};
  if (how.starts_with('f')) return Result{Kind::forfeit, winner};
  const auto margin = Points::parse(how);
  if (margin && *margin > Points{}) return Result{Kind::count, winner, *margin};
  return Result{Kind::unstated, winner};
}

std::string Result::text() const {
  if (!winner) return kind == Kind::tie ? "0" : "Void";
  std::string written = *winner == Colour::black ? "B+" : "W+";
  if (kind == Kind::count) written += margin.text();
  if (kind == Kind::resignation) written += 'R';
  if (kind == Kind::time) written += 'T';
  if (kind == Kind::forfeit) written += 'F';
  return written;
}

}  // namespace goband
