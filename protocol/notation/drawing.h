// Boards in ASCII.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "game/board.h"

namespace goband {

struct Marks {
  std::optional<Point> last_move{};
  std::vector<std::pair<Point, char>> glyphs{};  // drawn instead of what is on those points
};

// In the style of the numbering, with its labels. Every line fits 72 columns, begins with a blank
// or a label, and ends in LF.
std::string draw_board(const Board& board, Numbering numbering, const Marks& marks = {});

}  // namespace goband
