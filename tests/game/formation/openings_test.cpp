#include "game/formation/openings.h"

#include <gtest/gtest.h>

#include "tests/support/pictures.h"

namespace goband {
namespace {

Record game(const std::string& moves) {
  Record record;
  for (const Move move : alternating(moves, record.size)) record.moves.push_back({move});
  return record;
}

std::string counted(const Record& record) {
  std::string text;
  for (const auto& [colour, formation] : opening_formations(record)) {
    text += std::string(name_of(colour)) + " " + formation.code() + ". ";
  }
  return text;
}

TEST(Openings, CountEachStageOfAFormationOnce) {
  EXPECT_EQ(counted(game("Q16 D4 Q4 D16 Q10 R6")), "Black h h. White h h. Black h h ~d. ");
  EXPECT_EQ(counted(game("Q16 pass Q4 pass D4")), "Black h h. ");
  EXPECT_EQ(counted(game("Q16 D4 Q10")), "");
}

TEST(Openings, EndAtTheTwentiethMove) {
  std::string moves = "Q16 D4";
  for (int i = 0; i < 17; ++i) moves += " pass";
  EXPECT_EQ(counted(game(moves + " D16 Q4")), "White h h. ");
}

TEST(Openings, SeeCaptures) {
  // Black's stone at tengen is gone by the time that Black takes the second corner.
  EXPECT_EQ(counted(game("K10 K11 Q16 K9 pass J10 pass L10 Q4")), "Black h h. ");
  EXPECT_EQ(counted(game("K10 K11 Q16 K9 pass J10 pass pass Q4")), "Black h h tn. ");
}

TEST(Openings, LeaveOutOtherKindsOfGame) {
  Record record = game("Q16 D4 Q4");
  record.setup.white = {{9, 9}};
  EXPECT_EQ(counted(record), "");
  record = game("Q16 D4 Q4");
  record.size = square(21);
  EXPECT_EQ(counted(record), "");
  EXPECT_EQ(counted(game("Q16 Q16 Q4")), "");
  EXPECT_EQ(counted(game("Q16 Z30 Q4")), "");
}

TEST(Openings, WilsonIntervalMatchesKnownValues) {
  EXPECT_NEAR(wilson_interval(50, 100).low, 0.4038, 1e-4);
  EXPECT_NEAR(wilson_interval(50, 100).high, 0.5962, 1e-4);
  EXPECT_NEAR(wilson_interval(0, 10).low, 0, 1e-12);
  EXPECT_NEAR(wilson_interval(0, 10).high, 0.2775, 1e-4);
  EXPECT_EQ(wilson_interval(0, 0).high, 1);
}

}  // namespace
}  // namespace goband
