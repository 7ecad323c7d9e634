#include "game/result.h"

#include <gtest/gtest.h>

#include "game/rules.h"

namespace goband {
namespace {

TEST(Points, ReadsAndWritesExactly) {
  EXPECT_EQ(Points::parse("7.50")->text(), "7.5");
  EXPECT_EQ(Points::parse("-0,5")->text(), "-0.5");
  EXPECT_EQ(Points::parse("2.75")->text(), "2.75");
  EXPECT_EQ(Points::parse("0.05")->text(), "0.05");
  for (const char* bad : {"", ".", "-", "six", "1.234", "1e3", "99999999999", "1.2.3"}) {
    EXPECT_FALSE(Points::parse(bad)) << bad;
  }
}

TEST(Result, IsSpeltAsInSgf) {
  EXPECT_EQ(Result::parse("B+Resign")->text(), "B+R");
  EXPECT_EQ(Result::parse("w+ 3.50")->text(), "W+3.5");
  EXPECT_EQ(Result::parse("W+Time")->text(), "W+T");
  EXPECT_EQ(Result::parse("Jigo")->text(), "0");
  EXPECT_EQ(Result::parse("B+")->text(), "B+");
  EXPECT_FALSE(Result::parse("?"));
  EXPECT_EQ(Result::of_count(Points::whole(7), Points::whole(7)).text(), "0");
}

TEST(Rules, AreFoundUnderTheirUsualNames) {
  EXPECT_EQ(rules_named("New Zealand")->name, "new-zealand");
  EXPECT_EQ(rules_named("NZ")->name, "new-zealand");
  EXPECT_FALSE(rules_named("calvinball"));
  EXPECT_EQ(default_komi(*rules_named("AGA"), 0).text(), "7.5");
  EXPECT_EQ(default_komi(*rules_named("AGA"), 4).text(), "0.5");
}

}  // namespace
}  // namespace goband
