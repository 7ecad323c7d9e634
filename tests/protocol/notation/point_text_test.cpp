#include "protocol/notation/point_text.h"

#include <gtest/gtest.h>

namespace goband {
namespace {

TEST(PointText, SpellingDoesNotChangeThePoint) {
  for (const char* text : {"14-R", "R-14", "R14", "r14", "14R", "R 14"}) {
    const auto written = parse_point(text);
    ASSERT_TRUE(written) << text;
    EXPECT_EQ(point_text(written->on({}, Numbering::net), {}, Numbering::net), "14-R");
    EXPECT_EQ(point_text(written->on({}, Numbering::net), {}, Numbering::standard), "R6");
    EXPECT_EQ(point_text(written->on({}, Numbering::standard), {}, Numbering::standard), "R14");
  }
}

TEST(PointText, RefusesLookAlikes) {
  for (const char* text : {"I5", "R", "14", "R0", "R140", "5-dan", "R14x", "3-3", "14 R", ""}) {
    EXPECT_FALSE(parse_point(text)) << text;
  }
}

}  // namespace
}  // namespace goband
