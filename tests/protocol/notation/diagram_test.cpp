#include <gtest/gtest.h>

#include <random>

#include "protocol/notation/drawing.h"
#include "protocol/notation/reading.h"
#include "tests/support/pictures.h"

namespace goband {
namespace {

Board board_in(std::string_view text) {
  const FoundPosition position = read_file_contents(text).positions.at(0);
  return Board(position.size, position.stones);
}

TEST(Diagrams, GiveBackTheBoardsThatWeDraw) {
  std::mt19937 random(1983);
  for (int round = 0; round < 960; ++round) {
    const Numbering numbering = round % 2 == 0 ? Numbering::net : Numbering::standard;
    Board board(square(min_board_lines + round / 2 % 24));
    const std::vector<Point> points = board.points();
    Point last;
    for (auto count = 1 + random() % points.size(); count > 0; --count) {
      last = points[random() % points.size()];
      board.set(last, both_colours[random() % 2]);
    }
    const std::string text = draw_board(board, numbering, {last});
    const Reading reading = read_file_contents(text);
    ASSERT_EQ(reading.positions.size(), 1U) << text;
    ASSERT_EQ(board_in(text), board) << text;
    ASSERT_EQ(reading.diagram_numbering, numbering) << text;
  }
}

TEST(Diagrams, AreNoPositionWithoutStones) {
  const Reading reading = read_file_contents(draw_board(Board(), Numbering::net));
  EXPECT_TRUE(reading.positions.empty() && reading.declined.empty());
  EXPECT_EQ(reading.diagram_numbering, Numbering::net);
}

TEST(Diagrams, AreReadWithLabelsOnAnySideAndAnySpacing) {
  for (const char* text :
       {"A B C\n. X . 3\n. . O 2\n. . . 1\n", "3  .  #  .\n2  .  .  O\n1  .  .  .\n   a  b  c\n",
        "   A B C\n  +-----+\n3 |. @ .| 3   Black has 2\n2 |. . O| 2\n1 |. . .| 1\n  +-----+\n",
        "  A  B  C\n3 +--X--+\n  |  |  |\n2 +--+--O\n  |  |  |\n1 +--+--+\n",
        "  A B C\n3 - x -\n2 - - o\n1 - - -\n", "A B C\n. X .\n. . O\n. . .\n"}) {
    EXPECT_EQ(board_in(text), picture({".X.", "..O", "..."})) << text;
  }
}

TEST(Diagrams, KeepACropOnItsBoard) {
  for (const char* text :
       {"   R S T\n19 . X .\n18 . . O\n", "$$\n$$ ------\n$$ . B . |\n$$ a C W |\n"}) {
    const FoundPosition position = read_file_contents(text).positions.at(0);
    EXPECT_EQ(position.size, square(19));
    EXPECT_EQ(position.stones, (Stones{vertices("S19", {}), vertices("T18", {})}));
    EXPECT_EQ(position.top_left, (Point{16, 0}));
    EXPECT_EQ(position.bottom_right, (Point{18, 1}));
  }
}

TEST(Diagrams, TakeMovesFromDigitsAndTheTitle) {
  const std::string rows = "$$ | . 2 .\n$$ | 1 X 4\n$$ -------\n";
  const Record record = read_file_contents("$$W 3 at 1\n" + rows).games.at(0).record;
  ASSERT_EQ(record.moves.size(), 4U);
  EXPECT_EQ(record.moves[2].move, (Move{Colour::white, vertex("A1", {})}));
  EXPECT_EQ(read_file_contents("$$W\n" + rows).declined.at(0),
            "line 1: a diagram: it does not show move 3");
}

TEST(Diagrams, AreDeclinedWhereTheyCouldBeReadTwoWays) {
  for (const char* text : {"   C D E\n17 . . O\n16 . * .\n", "   A B C\n19 X @ .\n18 . . .\n",
                           "   G H I\n19 X O .\n18 . . .\n", "$$\n$$ . X .\n$$ . O .\n"}) {
    const Reading reading = read_file_contents(text);
    EXPECT_TRUE(reading.positions.empty()) << text;
    EXPECT_EQ(reading.declined.size(), 1U) << text;
  }
}

TEST(Diagrams, MayBeListsOfStones) {
  const Reading reading =
      read_file_contents("White to play.\nBlack at: C3\n  C4.\nWhite at: C2.\n");
  EXPECT_EQ(reading.positions.at(0).stones, (Stones{vertices("C4 C3", {}), vertices("C2", {})}));
  EXPECT_EQ(reading.positions.at(0).to_play, Colour::white);
  const std::string pair = "Black at: C3\nWhite at: C2\n";
  EXPECT_EQ(read_file_contents(pair + pair).positions.size(), 2U);
}

}  // namespace
}  // namespace goband
