#include "game/scoring/dead_stones.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "game/handicap.h"
#include "tests/support/pictures.h"

namespace goband {
namespace {

// Lower-case stones are the dead ones.
void expect_finished(std::vector<std::string> rows) {
  Estimate expected;
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int column = 0; column < std::ssize(rows[row]); ++column) {
      char& glyph = rows[row][column];
      if (glyph != 'x' && glyph != 'o') continue;
      glyph = glyph == 'x' ? 'X' : 'O';
      expected.dead.push_back({column, row});
    }
  }
  const Estimate estimate = estimate_dead_stones(picture(rows));
  EXPECT_EQ(estimate.dead, expected.dead) << picture(rows);
  EXPECT_EQ(estimate.open_border, expected.open_border) << picture(rows);
}

TEST(DeadStones, InvadersDie) {
  expect_finished({"...XO....", ".o.XO....", "...XO..x.", "...XO..x.", "...XO....", "...XO....",
                   "o..XO.O..", "o..XO....", "...XO...."});
}

TEST(DeadStones, AStrayStoneDiesHoweverLargeTheTerritory) {
  std::vector<std::string> rows(19, "........XO.........");
  rows[3] = "...o....XO.....x...";
  expect_finished(rows);
}

TEST(DeadStones, OneEarlyCaptureDoesNotDoomTheOtherStones) {
  const Size size = square(13);
  const Board board(size, {vertices("D3 C4 E4 D5", size), vertices("K10 D10 K4", size)});
  EXPECT_TRUE(estimate_dead_stones(board).dead.empty());
  EXPECT_FALSE(estimate_dead_stones(board).open_border.empty());
}

TEST(DeadStones, AGroupWithAKillingShapeInsideDies) {
  expect_finished({".O.xO....", "xxxxO....", "OOOOO....", "........."});
  expect_finished({"OO.xO....", "OO.xO....", "xOxxO....", "xxxxO....", "OOOOO...."});
}

TEST(DeadStones, AFalseEyeGivesNoLife) {
  expect_finished({".x.xO....", "xxxOO....", "OOOO.....", "........."});
}

TEST(DeadStones, ASekiStands) {
  expect_finished({"XXXOO", "XXXOO", "XXXOO", "XXXOO", ".X.O."});
  expect_finished({".OOO.XO..", "XXXXXXO..", "OOOOOOO..", "........."});
}

TEST(DeadStones, NothingDiesInAGameThatHasBarelyBegun) {
  for (const int lines : {9, 13, 19}) {
    const Size size = square(lines);
    EXPECT_EQ(estimate_dead_stones(Board(size)), Estimate{});
    for (const int handicap : {2, 5, 9}) {
      const Board board(size, {fixed_handicap(size, handicap), {{1, 1}}});
      const Estimate estimate = estimate_dead_stones(board);
      EXPECT_TRUE(estimate.dead.empty()) << board;
      EXPECT_FALSE(estimate.open_border.empty()) << board;
    }
  }
}

TEST(DeadStones, AGapInAWallIsPointedOut) {
  const Board board = picture({"....XO...", "....XO...", "..X.XO...", "....XO...", "....XO...",
                               "....XO...", "..X.XO...", "....XO...", ".....O..."});
  const Estimate estimate = estimate_dead_stones(board);
  ASSERT_FALSE(estimate.open_border.empty());
  for (const Point point : estimate.open_border) EXPECT_TRUE(point.row >= 7 && point.column >= 2);
}

TEST(DeadStones, AnyScatterOfStonesGetsWholeChainsAndTheSameAnswerAgain) {
  std::mt19937 random(1983);
  for (const Size size : {square(2), square(3), Size{2, 25}, square(7), square(25)}) {
    for (const unsigned kinds : {2U, 3U}) {  // of two kinds, the board is full
      Board board(size);
      for (const Point point : board.points()) {
        if (const auto kind = random() % kinds; kind < 2) board.set(point, both_colours[kind]);
      }
      const Estimate estimate = estimate_dead_stones(board);
      EXPECT_EQ(estimate, estimate_dead_stones(board));
      for (const Point point : estimate.dead) {
        ASSERT_TRUE(board.at(point));
        for (const Point member : board.chain(point)) {
          ASSERT_EQ(std::ranges::count(estimate.dead, member), 1) << board;
        }
      }
    }
  }
}

}  // namespace
}  // namespace goband
