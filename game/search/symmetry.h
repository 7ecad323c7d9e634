// The eight ways to turn or mirror a board, and a name for a game that none of them changes.
#pragma once

#include <array>
#include <cstdint>

#include "game/record.h"

namespace goband {

struct Symmetry {
  bool mirrors_columns = false;
  bool mirrors_rows = false;
  bool transposes = false;  // after the mirroring

  Size of(Size size) const { return transposes ? Size{size.height, size.width} : size; }
  Point of(Point point, Size size) const;
  // The point of a board of this size that is taken to `image`.
  Point source_of(Point image, Size size) const;
};

constexpr std::array<Symmetry, 8> symmetries = {{{false, false, false},
                                                 {true, false, false},
                                                 {false, true, false},
                                                 {true, true, false},
                                                 {false, false, true},
                                                 {true, false, true},
                                                 {false, true, true},
                                                 {true, true, true}}};

// Of the board, the set-up stones and the stones played. Passes are left out, since records of one
// game differ in whether they show them. It is stored, so it never changes.
std::uint64_t fingerprint_of(const Record& record);

}  // namespace goband
