#include "game/scoring/benson.h"

#include <gtest/gtest.h>

#include "tests/support/pictures.h"

namespace goband {
namespace {

TEST(Benson, TwoEyesLiveAndOwnWhatIsInThem) {
  const Board board = picture({".X.OX.", "XXXXX.", "......", "......", "......"});
  const PassAlive kept = pass_alive(board, Colour::black);
  EXPECT_EQ(kept.stones.size(), 7U);
  EXPECT_EQ(kept.territory, vertices("A5 C5 D5", board.size()));
  EXPECT_TRUE(pass_alive(board, Colour::white).stones.empty());
}

TEST(Benson, OneEyeAFalseEyeOrARoomyEyeIsNotEnough) {
  for (const Board& board :
       {picture({"...X..", "XXXX..", "......", "......"}),
        picture({".X.X..", "XXXO..", "..OO..", "......"}),
        picture({"...X.X", "...XXX", "XXXX..", "......", "......"}), Board(square(2))}) {
    EXPECT_TRUE(pass_alive(board, Colour::black).stones.empty()) << board;
    EXPECT_TRUE(pass_alive(board, Colour::black).territory.empty()) << board;
  }
}

TEST(Benson, ChainsMayShareTheirEyes) {
  const Board board = picture({".XX...", "X.X...", "XX....", "......", "......"});
  EXPECT_EQ(pass_alive(board, Colour::black).stones.size(), 6U);
}

}  // namespace
}  // namespace goband
