#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "game/point.h"
#include "game/points.h"

namespace goband {

struct Result {
  enum class Kind : std::uint8_t {
    count,
    resignation,
    time,
    forfeit,
    unstated,  // somebody won, and the record does not say how
    tie,
    no_result,
  };

  Kind kind = Kind::no_result;
  std::optional<Colour> winner{};  // none for a tie or no result
  Points margin{};                 // of a count

  static Result of_count(Points black, Points white);
  // Reads SGF's spellings, long or short, in any letter case: "B+Resign", "w+3.50", "Draw".
  static std::optional<Result> parse(std::string_view text);
  std::string text() const;  // "B+R", "W+T", "W+3.5", "B+F", "B+", "0", "Void"

  bool operator==(const Result&) const = default;
};

}  // namespace goband
