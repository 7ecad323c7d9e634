#include "protocol/notation/time_text.h"

#include <fmt/core.h>

#include <utility>

#include "protocol/text.h"

namespace goband {
namespace {

using enum TimeControl::Kind;

constexpr std::pair<char, int> units[] = {{'d', 86400}, {'h', 3600}, {'m', 60}, {'s', 1}};
constexpr Duration longest = std::chrono::days(365);
constexpr int most_periods = 100;

std::optional<Duration> parse_duration(std::string_view text) {
  for (const auto& [letter, seconds] : units) {
    if (!text.ends_with(letter)) continue;
    const auto amount = parse_number(text.substr(0, text.size() - 1));
    if (amount && Duration(seconds) * *amount <= longest) return Duration(seconds) * *amount;
  }
  return std::nullopt;
}

std::string duration_text(Duration duration) {
  for (const auto& [letter, seconds] : units) {
    if (duration.count() % seconds == 0) {
      return fmt::format("{}{}", duration.count() / seconds, letter);
    }
  }
  std::unreachable();
}

std::optional<TimeControl> with_periods(TimeControl::Kind kind, Duration main,
                                        std::string_view period, std::string_view count) {
  const auto extra = parse_duration(period);
  const auto number = parse_number(count);
  if (!extra || *extra == Duration(0) || !number || *number < 1 || *number > most_periods) {
    return std::nullopt;
  }
  return TimeControl{kind, main, *extra, *number};
}

}  // namespace

std::optional<TimeControl> parse_time_control(std::string_view text) {
  constexpr auto npos = std::string_view::npos;
  if (text == "none") return TimeControl{};
  const auto mark = std::min(text.find_first_of("+/"), text.size());
  const auto main = parse_duration(text.substr(0, mark));
  if (!main) return std::nullopt;

  std::string_view rest = text.substr(mark);
  if (rest.starts_with('+')) {
    if (const auto x = rest.find('x'); x != npos) {
      return with_periods(byo_yomi, *main, rest.substr(x + 1), rest.substr(1, x - 1));
    }
    if (const auto slash = rest.find('/'); slash != npos) {
      return with_periods(canadian, *main, rest.substr(1, slash - 1), rest.substr(slash + 1));
    }
  }
  if (*main == Duration(0)) return std::nullopt;
  if (rest.empty()) return TimeControl{absolute, *main};
  if (rest == "/move") return TimeControl{per_move, *main};
  const auto increment = rest.starts_with('+') ? parse_duration(rest.substr(1)) : std::nullopt;
  if (!increment) return std::nullopt;
  return TimeControl{fischer, *main, *increment};
}

std::string time_control_text(const TimeControl& control) {
  const std::string main = duration_text(control.main);
  const std::string extra = duration_text(control.extra);
  switch (control.kind) {
    case none:
      return "none";
    case absolute:
      return main;
    case fischer:
      return fmt::format("{}+{}", main, extra);
    case per_move:
      return fmt::format("{}/move", main);
    case byo_yomi:
      return fmt::format("{}+{}x{}", main, control.count, extra);
    case canadian:
      return fmt::format("{}+{}/{}", main, extra, control.count);
  }
  std::unreachable();
}

std::string moment_text(Time time) {
  using namespace std::chrono;
  constexpr std::string_view weekdays = "SunMonTueWedThuFriSat";
  constexpr std::string_view months = "JanFebMarAprMayJunJulAugSepOctNovDec";
  const sys_days day = floor<days>(time);
  const year_month_day date(day);
  const hh_mm_ss clock(time - day);
  return fmt::format(
      "{} {} {} {} {:02}:{:02} UTC", weekdays.substr(std::size_t{weekday(day).c_encoding()} * 3, 3),
      unsigned{date.day()}, months.substr(std::size_t{unsigned{date.month()} - 1} * 3, 3),
      int{date.year()}, clock.hours().count(), clock.minutes().count());
}

std::string date_text(Time time) {
  const std::chrono::year_month_day date(std::chrono::floor<std::chrono::days>(time));
  return fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()},
                     unsigned{date.day()});
}

}  // namespace goband
