#include "protocol/notation/drawing.h"

#include <gtest/gtest.h>

#include "protocol/notation/move_line.h"
#include "protocol/text.h"
#include "tests/support/pictures.h"

namespace goband {
namespace {

TEST(Drawing, FollowsTheProposalForNet) {
  EXPECT_EQ(draw_board(picture({"....", ".X.O", "...."}), Numbering::net, {Point{3, 1}}),
            "    A B C D\n"
            "  1 + - - +\n"
            "  2 | X +(O)\n"
            "  3 + - - +\n");
}

TEST(Drawing, HasRowOneAtTheBottomForStandard) {
  EXPECT_EQ(
      draw_board(picture({"X..", "..O"}), Numbering::standard, {Point{0, 0}, {{{1, 1}, 'a'}}}),
      "    A B C\n"
      "  2(X). . 2\n"
      "  1 . a O 1\n"
      "    A B C\n");
}

TEST(Drawing, FitsAMessageAndHoldsNoMove) {
  for (const Numbering numbering : {Numbering::net, Numbering::standard}) {
    for (int lines = min_board_lines; lines <= max_board_lines; ++lines) {
      const Board board(square(lines), {{{0, 0}, {1, 1}}, {{1, 0}}});
      const std::string drawing = draw_board(board, numbering, {Point{1, 0}});
      EXPECT_TRUE(read_played_moves(drawing).empty()) << drawing;
      for (const std::string_view line : lines_of(drawing)) {
        EXPECT_TRUE(line.size() <= 72 && line.starts_with(' ')) << line;
      }
    }
  }
}

}  // namespace
}  // namespace goband
