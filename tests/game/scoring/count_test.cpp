#include "game/scoring/count.h"

#include <gtest/gtest.h>

#include "tests/support/pictures.h"

namespace goband {
namespace {

Count count_by(const char* rules, const Board& board, const std::string& dead = "",
               CountTerms terms = {}) {
  terms.rules = *rules_named(rules);
  return count(board, vertices(dead, board.size()), terms);
}

Board two_walls() {
  return picture({"....XO...", "....XO...", "..X.XO...", "....XO...", "....XO...", "....XO...",
                  "..X.XO...", "....XO...", "....XO..."});
}

TEST(Count, CompensatesWhiteAsTheRulesSay) {
  const auto result = [](const char* rules, int handicap) {
    return count_by(rules, two_walls(), "", {.komi = {50}, .handicap = handicap}).result.text();
  };
  EXPECT_EQ(result("chinese", 2), "B+6.5");
  EXPECT_EQ(result("aga", 2), "B+7.5");
  EXPECT_EQ(result("new-zealand", 2), "B+8.5");
  EXPECT_EQ(result("japanese", 2), "B+6.5");
  for (const int handicap : {0, 1}) {
    EXPECT_EQ(result("chinese", handicap), "B+8.5");
    EXPECT_EQ(result("aga", handicap), "B+8.5");
  }
}

TEST(Count, TalliesOnlyWhatTheRulesCount) {
  Board board = two_walls();
  board.set(vertex("H5", board.size()), Colour::black);
  const CountTerms terms{.komi = {650}, .prisoners = {4, 2}};
  EXPECT_EQ(count_by("japanese", board, "H5", terms).tally.white,
            (Tally{.territory = 27, .prisoners = 3, .komi = {650}, .total = {3650}}));
  EXPECT_EQ(count_by("chinese", board, "H5", terms).tally.white,
            (Tally{.territory = 27, .stones = 9, .komi = {650}, .total = {4250}}));
  EXPECT_EQ(count_by("tromp-taylor", board, "H5", terms).tally.white,
            (Tally{.stones = 9, .komi = {650}, .total = {1550}}));
}

TEST(Count, IgnoresDeadPointsThatRepeatOrHoldNoStone) {
  EXPECT_EQ(count_by("japanese", two_walls(), "C3 C3 A1 Z20"),
            count_by("japanese", two_walls(), "C3"));
}

TEST(Count, ATieIsAResultAndAnEmptyBoardIsNobodys) {
  EXPECT_EQ(count_by("new-zealand", two_walls(), "", {.komi = {900}}).result.text(), "0");
  EXPECT_EQ(count_by("japanese", Board(square(9))).territory, Stones{});
}

TEST(Count, EyesInSekiCountByAreaOnly) {
  const Board board = picture({"XXXOO", "XXXOO", "XXXOO", "XXXOO", ".X.O."});
  EXPECT_EQ(count_by("japanese", board).territory, Stones{});
  EXPECT_EQ(count_by("chinese", board).tally.black.total, Points::whole(14));
  EXPECT_EQ(count_by("chinese", board).tally.white.total, Points::whole(10));
}

TEST(Count, AnUnfilledNeutralPointDoesNotMakeASeki) {
  const Board board = picture({".X.O.", "XX.OO", ".X.O."});
  EXPECT_EQ(count_by("japanese", board).territory.black, vertices("A3 A1", board.size()));
}

TEST(Count, AFalseEyeThatMustBeFilledIsNoTerritory) {
  const Board board = picture({".X.X.XO..", "XXXXXOO..", "OOOOOO...", "........."});
  EXPECT_EQ(count_by("japanese", board).territory.black, vertices("A4 C4", board.size()));
  EXPECT_EQ(count_by("chinese", board).territory.black, vertices("A4 C4 E4", board.size()));
}

TEST(Count, AFalseEyeBetweenLivingGroupsIsTerritory) {
  const Board board = picture({".X.XX.X.X.", "XXXXOXXXXX", "OOOOOOOOOO", ".........."});
  EXPECT_EQ(count_by("japanese", board).tally.black.territory, 5);
}

TEST(Count, OneLargeEyeIsTerritoryIfItCanBecomeTwo) {
  const auto territory = [](const char* top, const char* dead) {
    const Board board = picture({top, "XXXXXXO", "OOOOOOO", "......."});
    return count_by("japanese", board, dead).tally.black.territory;
  };
  EXPECT_EQ(territory(".....XO", ""), 5);
  EXPECT_EQ(territory("..O..XO", "C4"), 5);
  EXPECT_EQ(territory(".OOO.XO", "B4 C4 D4"), 0);
}

}  // namespace
}  // namespace goband
