#include "game/clock.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>

namespace goband {
namespace {

using std::chrono::days;
using std::chrono::hours;
using enum TimeControl::Kind;

// What is allowed after moves that took these numbers of days.
long days_allowed(const TimeControl& control, std::initializer_list<int> moves) {
  Clock clock = fresh_clock(control);
  for (const int spent : moves) clock = clock_after_move(control, clock, days(spent));
  return allowance(control, clock) / days(1);
}

TEST(Clock, EachSystemChargesAsItShould) {
  EXPECT_EQ(days_allowed({absolute, days(30)}, {4, 6}), 20);
  EXPECT_EQ(days_allowed({per_move, days(3)}, {2, 3}), 3);
  EXPECT_EQ(days_allowed({fischer, days(14), days(1)}, {0, 0}), 14);
  EXPECT_EQ(days_allowed({fischer, days(14), days(1)}, {5, 0}), 11);
  EXPECT_EQ(days_allowed({fischer, days(14), days(1)}, {15}), 1);
  EXPECT_EQ(days_allowed({byo_yomi, days(14), days(1), 5}, {15, 1, 1}), 5);
  EXPECT_EQ(days_allowed({byo_yomi, days(14), days(1), 5}, {17}), 3);
  EXPECT_EQ(days_allowed({byo_yomi, days(14), days(1), 5}, {20}), 1);
  EXPECT_EQ(days_allowed({canadian, days(14), days(10), 3}, {16, 3}), 5);
  EXPECT_EQ(days_allowed({canadian, days(14), days(10), 3}, {16, 3, 5}), 10);
}

TEST(Calendar, AgreesWithCountingHourByHour) {
  EXPECT_TRUE(rc::check([](bool weekends_off) {
    const auto hour = [] { return Time(days(20'000)) + hours(*rc::gen::inRange(0, 600)); };
    std::vector<Pause> pauses(*rc::gen::inRange<std::size_t>(0, 5));
    for (Pause& pause : pauses) pause = {hour(), hour()};
    const Calendar calendar(pauses, weekends_off);
    const Time from = hour();
    Duration counted{};
    for (Time at = from; at < from + days(30); at += hours(1)) {
      RC_ASSERT(calendar.counted(from, at) == counted);
      const bool is_weekend = std::chrono::weekday(std::chrono::floor<days>(at)).iso_encoding() > 5;
      const bool is_paused = std::ranges::any_of(
          pauses, [at](const Pause& pause) { return pause.from <= at && at < pause.until; });
      if (is_paused || (weekends_off && is_weekend)) continue;
      counted += hours(1);
      RC_ASSERT(calendar.after(from, counted) == at + hours(1));
    }
  }));
}

}  // namespace
}  // namespace goband
