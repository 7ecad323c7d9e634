#include "game/history.h"

#include <gtest/gtest.h>

#include "tests/support/pictures.h"

namespace goband {
namespace {

using enum Illegal::Reason;

// Plays the moves, of which only the last may be illegal, and returns the verdict on that one.
std::expected<Turn, Illegal> play(History& history, const std::string& moves, const char* rules) {
  std::expected<Turn, Illegal> turn;
  for (const Move move : alternating(moves, history.board().size())) {
    EXPECT_TRUE(turn) << "a move before the last is illegal";
    turn = history.judge(move, *rules_named(rules));
    if (turn) history.append(*turn);
  }
  return turn;
}

TEST(History, CapturesEveryChainThatLosesItsLastLiberty) {
  History history(picture({"O . O O X",  //
                           "X O X X .",  //
                           ". . . . ."}));
  ASSERT_TRUE(play(history, "B3", "japanese"));
  EXPECT_EQ(history.board(), picture({". X . . X",  //
                                      "X O X X .",  //
                                      ". . . . ."}));
  EXPECT_EQ(history.prisoners(), (ByColour<int>{3, 0}));
  EXPECT_FALSE(history.takes_ko(0));
}

TEST(History, RefusesOccupiedAndOffBoardPoints) {
  History history{Board(square(9))};
  EXPECT_EQ(play(history, "E5 E5", "japanese").error().reason, occupied);
  EXPECT_EQ(play(history, "K5", "japanese").error().reason, off_board);
  EXPECT_EQ(play(history, "A10", "japanese").error().reason, off_board);
}

TEST(History, SuicideOfOneStoneIsNeverLegal) {
  for (const Rules& rules : rule_sets()) {
    const History history(picture({". O", "O ."}));
    EXPECT_EQ(history.judge({Colour::black, Point{0, 0}}, rules).error().reason, suicide);
  }
}

TEST(History, SuicideOfSeveralStonesDependsOnTheRules) {
  History history(picture({"X . O", "O O ."}));
  EXPECT_EQ(play(history, "B2", "chinese").error().reason, suicide);
  ASSERT_TRUE(play(history, "B2", "new-zealand"));
  EXPECT_EQ(history.board(), picture({". . O", "O O ."}));
  EXPECT_EQ(history.prisoners(), (ByColour<int>{0, 2}));
}

TEST(History, KoIsBannedForOneTurn) {
  const Board start = picture({". X O . .",  //
                               "X O . O .",  //
                               ". X O . ."});
  History at_once(start);
  EXPECT_EQ(play(at_once, "C2 B2", "chinese").error(), (Illegal{ko, 0}));
  EXPECT_TRUE(at_once.takes_ko(0));
  History after_threat(start);
  EXPECT_TRUE(play(after_threat, "C2 E1 E3 B2", "japanese"));
  History after_passes(start);
  EXPECT_TRUE(play(after_passes, "C2 pass pass B2", "japanese"));
}

TEST(History, SnapbackIsNoKo) {
  for (const Rules& rules : rule_sets()) {
    History history{Board(square(5))};
    const auto last = play(history, "A2 A3 B2 B3 E5 C2 E4 C1 E3 A1 B1 A1", rules.name.data());
    ASSERT_TRUE(last) << rules.name;
    EXPECT_EQ(last->removal.captured.size(), 3U);
  }
}

TEST(History, SendingTwoAndTakingOneBreaksOnlyPositionalSuperko) {
  const auto verdict = [](const char* rules) {
    History history{Board(square(9))};
    return play(history, "A6 B4 B5 B3 A4 A2 A3 A5 A4", rules);
  };
  EXPECT_TRUE(verdict("japanese"));
  EXPECT_TRUE(verdict("aga"));
  EXPECT_EQ(verdict("chinese").error(), (Illegal{superko, 6}));
}

TEST(History, PositionsThatWereTakenBackDoNotCount) {
  History history{Board(square(9))};
  ASSERT_TRUE(play(history, "A2 A1 B1", "chinese"));
  history = history.until(2);
  ASSERT_TRUE(play(history, "B1", "chinese"));
  EXPECT_EQ(history.prisoners().black, 1);
}

TEST(History, CountsAppearancesSinceTheLastPass) {
  History history{Board(square(2))};
  ASSERT_TRUE(play(history, "A1 B2 B1 A2 A1 B1 A1", "japanese"));
  EXPECT_EQ(history.appearances_since_pass(), 2);
  ASSERT_TRUE(play(history, "pass", "japanese"));
  EXPECT_EQ(history.appearances_since_pass(), 1);
}

}  // namespace
}  // namespace goband
