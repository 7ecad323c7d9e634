// The side formation code, which names an opening on one side of a 19x19 board: "h <k ~b".
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/point.h"

namespace goband {

constexpr Size formation_board = square(19);

enum class BoardSide : std::uint8_t { top, right, bottom, left };

constexpr BoardSide board_sides[] = {BoardSide::top, BoardSide::right, BoardSide::bottom,
                                     BoardSide::left};

std::string_view name_of(BoardSide side);  // "right"

struct FormationFault {
  std::size_t offset = 0;  // of the faulty part in the code, in bytes
  std::size_t length = 0;
  std::string message{};  // quotes that part, so it can stand alone
};

struct SideFormation;

// Always in canonical form, so two spellings of one formation compare equal.
class Formation {
 public:
  // Takes a code in any spelling or letter case, or a name such as "low Chinese".
  static std::expected<Formation, FormationFault> parse(std::string_view text);
  // What these stones of a 19x19 board read as on one side, if anything.
  static std::optional<SideFormation> on_side(const Stones& stones, BoardSide side);

  std::string code() const;
  std::optional<std::string_view> name() const;
  // In the order of the code. The top corner is the one met first, going clockwise.
  std::vector<Point> stones(BoardSide side = BoardSide::right) const;
  bool has_both_corners() const { return top_ && bottom_; }

  auto operator<=>(const Formation&) const = default;

 private:
  using Part = std::optional<std::uint8_t>;  // a row of a table in parts.h

  Formation(Part top, Part bottom, Part middle, bool tengen);
  static std::expected<Formation, FormationFault> parse_code(std::string_view text);

  Part top_;
  Part bottom_;
  Part middle_;
  bool tengen_;
};

struct SideFormation {
  Colour colour;
  BoardSide side;
  Formation formation;

  bool operator==(const SideFormation&) const = default;
};

struct NamedFormation {
  std::string_view name;
  std::string_view code;  // canonical
};

std::span<const NamedFormation> named_formations();

}  // namespace goband
