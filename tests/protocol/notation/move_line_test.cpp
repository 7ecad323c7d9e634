#include "protocol/notation/move_line.h"

#include <gtest/gtest.h>

namespace goband {
namespace {

// "58 W R14 ko {note}" for each move, with commas between.
std::string played(std::string_view text) {
  std::string all;
  for (const WrittenMove& move : read_played_moves(text)) {
    if (!all.empty()) all += ", ";
    if (move.number) all += std::to_string(*move.number) + " ";
    if (move.colour) all += {name_of(*move.colour)[0], ' '};
    using enum WrittenMove::Kind;
    if (move.kind == stone)
      all += column_letter(move.point.column) + std::to_string(move.point.label);
    if (move.kind == pass) all += "pass";
    if (move.kind == resign) all += "resign";
    if (move.kind == handicap) all += std::to_string(move.stones) + " stones";
    if (move.says_ko) all += " ko";
    if (!move.note.empty()) all += " {" + move.note + "}";
  }
  return all;
}

TEST(PlayedMoves, AreReadInEverySpelling) {
  const std::pair<const char*, const char*> cases[] = {
      {"14-R", "R14"},
      {" r14\t", "R14"},
      {"R14.", "R14"},
      {"R14!", "R14"},
      {"R14 !", "R14"},
      {"*R14*", "R14"},
      {"I'll play R14", "R14"},
      {"R 14", "R14"},
      {"14R", "R14"},
      {"B 14", "B14"},
      {"B-14", "B14"},
      {"58. B 4", "58 B4"},
      {"B 4-Q", "B Q4"},
      {"B 4 - solid", "B4 {solid}"},
      {"6) 15-R - a note", "6 R15 {a note}"},
      {"6)15-R", "6 R15"},
      {"58. Q14", "58 Q14"},
      {"58 Q14", "58 Q14"},
      {"Q14; at last", "Q14 {at last}"},
      {"Q14 (at last)", "Q14 {at last}"},
      {"W R14", "W R14"},
      {"White: R14", "W R14"},
      {"Black 43: c14", "43 B C14"},
      {"43. Black c14", "43 B C14"},
      {"Move 58: Q14", "58 Q14"},
      {"play E5", "E5"},
      {"I PLAY R14", "R14"},
      {"57) Ko --- Taken at 14-R.", "57 R14 ko"},
      {"Pass", "pass"},
      {"I pass.", "pass"},
      {"58. pass", "58 pass"},
      {"resign", "resign"},
      {"pass - all done", "pass {all done}"},
      {"I resign", "resign"},
      {"1) 9 stones", "1 9 stones"},
      {"1) 9 stones 2) 14-R", "1 9 stones, 2 R14"},
      {"3) pass 4) pass", "3 pass, 4 pass"},
      {"5) 14-P\t6) 15-R Attach & extend", "5 P14, 6 R15 {Attach & extend}"},
  };
  for (const auto& [line, moves] : cases) EXPECT_EQ(played(line), moves) << line;
}

TEST(PlayedMoves, AreNeverMadeOfChat) {
  for (const char* line : {"58. Q14 looks slow",
                           "Q16 looks slow",
                           "Q16?",
                           "Q16!?",
                           "Q16...",
                           "Sent from my Galaxy S9",
                           "resign?",
                           "resign now",
                           "Q16 or R14",
                           "R16 R4 D3",
                           "R16, R4",
                           "R16 - R4 - D3",
                           "R16-R4",
                           "Q16 (the star point) looks slow",
                           " 9 . . X O . 9",
                           " 2 B A 2",
                           "A B C D",
                           "9 stones",
                           "X) Ko --- Taken at R-C.",
                           "and so forth..",
                           "10:30a",
                           "1.5 stones",
                           "I5",
                           "passes",
                           "> Q16",
                           "White 40 at e14",
                           "1) H19 terminal",
                           "Black: Mio",
                           "password",
                           "Q16 -ish",
                           "R14.5"}) {
    EXPECT_EQ(played(line), "") << line;
  }
}

TEST(PlayedMoves, TakeANoteWithoutAMarkOnlyInATable) {
  const std::string heading = "BLACK WHITE NOTES\n----- ----- -----\n\n";
  EXPECT_EQ(played(heading + "5) 14-P   solid\n"), "5 P14 {solid}");
  EXPECT_EQ(played(heading + "5) 14-P or 15-P\n"), "");
  EXPECT_EQ(played(heading + "5) 14-P  15-R\n"), "");
  EXPECT_EQ(played(heading + "5) 14-P   not\n                    15-R\n"), "5 P14 {not}");
  EXPECT_EQ(played(heading + "By the way,\n5) 14-P looks slow\n"), "");
}

TEST(PlayedMoves, AreNotTheTailOfAWrappedSentence) {
  EXPECT_EQ(played("If that group in the corner dies as well then I shall just have to\nresign.\n"),
            "");
  EXPECT_EQ(played("Hello Ivo,\nQ16\n"), "Q16");
  EXPECT_EQ(played("new game against somebody@example.org size 19 rules japanese black\nQ16\n"),
            "Q16");
}

TEST(PlayedMoves, KnowTheirLines) {
  const auto moves = read_played_moves("Here it is:-\r\n\r\nD4\r\n\r\nCheers");
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_EQ(moves[0].line, 3);
}

}  // namespace
}  // namespace goband
