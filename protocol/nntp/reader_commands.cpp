#include "protocol/nntp/reader_commands.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "protocol/message/envelope.h"
#include "protocol/nntp/posting.h"
#include "protocol/nntp/wildmat.h"
#include "protocol/text.h"
#include "protocol/wire.h"

namespace goband {
namespace {

using Words = ReaderCommands::Words;

constexpr int entries_at_a_time = 100;
constexpr std::int64_t no_end = std::numeric_limits<std::int64_t>::max() - 1;

constexpr int whole_article = 220;  // 6.2.1
constexpr int head_only = 221;      // 6.2.2
constexpr int body_only = 222;      // 6.2.3
constexpr int status_only = 223;    // 6.2.4

constexpr const char* no_such_group = "411 No such group\r\n";
constexpr const char* no_group = "412 No group is selected\r\n";
constexpr const char* no_article = "420 No article is selected\r\n";
constexpr const char* no_such_number = "423 No article has such a number\r\n";
constexpr const char* no_such_id = "430 No article has that Message-ID\r\n";
constexpr const char* bad_range = "501 That is no article number or range\r\n";
constexpr const char* bad_moment = "501 Give a date and a time, as in 19831223 101240 GMT\r\n";

bool names_an_id(Words words) { return !words.empty() && words[0].starts_with('<'); }

// "5", "5-" or "5-9"
std::optional<SpoolRange> parse_range(std::string_view text, const std::string& group) {
  const auto dash = text.find('-');
  const auto first = parse_long_number(text.substr(0, dash));
  const auto last = dash == text.npos         ? first
                    : dash + 1 == text.size() ? no_end
                                              : parse_long_number(text.substr(dash + 1));
  if (!first || !last) return std::nullopt;
  return SpoolRange{group, static_cast<std::int64_t>(*first), static_cast<std::int64_t>(*last)};
}

// 7.3.2. Our local time is UTC.
std::optional<Time> parse_moment(Words words, Time now) {
  using namespace std::chrono;
  const auto date = parse_number(words[0]);
  const auto time = parse_number(words[1]);
  const bool is_short = words[0].size() == 6;
  if (!date || !time || words[1].size() != 6 || (!is_short && words[0].size() != 8)) {
    return std::nullopt;
  }
  int year_number = *date / 10000;
  if (is_short) {
    const int this_year = static_cast<int>(year_month_day(floor<days>(now)).year());
    year_number = this_year - (this_year - year_number) % 100;
  }
  const auto day = year(year_number) / (*date / 100 % 100) / (*date % 100);
  if (!day.ok()) return std::nullopt;
  return sys_days(day) + hours(*time / 10000) + minutes(*time / 100 % 100) + seconds(*time % 100);
}

std::string active_line(const SpoolGroup& group) {
  return fmt::format("{} {} {} y\n", group.name, group.high, group.low);
}

std::string selected(const SpoolGroup& group) {
  return fmt::format("211 {} {} {} {}\r\n", group.high - group.low + 1, group.low, group.high,
                     group.name);
}

}  // namespace

struct ReaderCommands::Command {
  std::string_view name;
  std::string_view usage;
  std::size_t fewest;
  std::size_t most;
  std::string (ReaderCommands::*run)(Words);
};

std::span<const ReaderCommands::Command> ReaderCommands::commands() {
  using Self = ReaderCommands;
  static constexpr Command table[] = {
      {"article", "ARTICLE [number|message-id]", 0, 1, &Self::retrieve<whole_article>},
      {"body", "BODY [number|message-id]", 0, 1, &Self::retrieve<body_only>},
      {"date", "DATE", 0, 0, &Self::date},
      {"group", "GROUP group", 1, 1, &Self::group},
      {"hdr", "HDR header [range|message-id]", 1, 2, &Self::hdr},
      {"head", "HEAD [number|message-id]", 0, 1, &Self::retrieve<head_only>},
      {"last", "LAST", 0, 0, &Self::last},
      {"list", "LIST [keyword [wildmat]]", 0, 2, &Self::list},
      {"listgroup", "LISTGROUP [group [range]]", 0, 2, &Self::listgroup},
      {"newgroups", "NEWGROUPS date time [GMT]", 2, 3, &Self::newgroups},
      {"newnews", "NEWNEWS wildmat date time [GMT]", 3, 4, &Self::newnews},
      {"next", "NEXT", 0, 0, &Self::next},
      {"over", "OVER [range|message-id]", 0, 1, &Self::over},
      {"stat", "STAT [number|message-id]", 0, 1, &Self::retrieve<status_only>},
      {"xhdr", "XHDR header [range|message-id]", 1, 2, &Self::xhdr},
      {"xover", "XOVER [range]", 0, 1, &Self::over},
      {"xpat", "XPAT header range|message-id pattern", 3, 50, &Self::xpat},
  };
  return table;
}

std::optional<std::string> ReaderCommands::answer(std::string_view name, Words arguments,
                                                  Time now) {
  const auto command = std::ranges::find(commands(), name, &Command::name);
  if (command == commands().end()) return std::nullopt;
  if (arguments.size() < command->fewest || arguments.size() > command->most) {
    return fmt::format("501 Usage: {}\r\n", command->usage);
  }
  now_ = now;
  return (this->*command->run)(arguments);
}

std::string ReaderCommands::help() {
  std::string lines;
  for (const Command& command : commands()) lines += fmt::format("  {}\n", command.usage);
  return lines;
}

std::string ReaderCommands::more() {
  SpoolRange& range = unlisted_.front();
  const auto entries = spool_.entries(range, entries_at_a_time);
  std::string text;
  for (const SpoolEntry& entry : entries) {
    // Each line begins with a number or a Message-ID, so none needs a second dot.
    if (const auto line = line_of_(entry)) text.append(*line).append("\r\n");
    range.first = entry.number + 1;
  }
  if (entries.size() < entries_at_a_time) unlisted_.pop_front();
  return unlisted_.empty() ? text + ".\r\n" : text;
}

std::expected<SpoolGroup, ReaderCommands::Refusal> ReaderCommands::enter(std::string_view name) {
  for (const SpoolGroup& group : spool_.groups()) {
    if (group.name != name) continue;
    group_ = group.name;
    current_ = group.low <= group.high ? group.low : 0;
    return group;
  }
  return std::unexpected(no_such_group);
}

std::optional<SpoolEntry> ReaderCommands::first_in(const SpoolRange& range) {
  auto entries = spool_.entries(range, 1);
  return entries.empty() ? std::nullopt : std::optional(std::move(entries[0]));
}

// The current article if there is no argument. The range holds at least one article.
std::expected<SpoolRange, ReaderCommands::Refusal> ReaderCommands::range_named(Words arguments) {
  const auto range = arguments.empty() ? SpoolRange{group_, current_, current_}
                                       : parse_range(arguments[0], group_);
  if (!range) return std::unexpected(bad_range);
  if (group_.empty()) return std::unexpected(no_group);
  if (!first_in(*range)) return std::unexpected(arguments.empty() ? no_article : no_such_number);
  return *range;
}

std::string ReaderCommands::group(Words arguments) {
  const auto group = enter(arguments[0]);
  return group ? selected(*group) : group.error();
}

std::string ReaderCommands::listgroup(Words arguments) {
  if (arguments.empty() && group_.empty()) return no_group;
  const std::string name(arguments.empty() ? group_ : arguments[0]);
  const auto range = parse_range(arguments.size() > 1 ? arguments[1] : "1-", name);
  if (!range) return bad_range;
  const auto group = enter(name);
  if (!group) return group.error();
  unlisted_ = {*range};
  line_of_ = [](const SpoolEntry& entry) { return std::to_string(entry.number); };
  return selected(*group);
}

std::string ReaderCommands::move_to(const SpoolRange& range, std::string_view refusal) {
  if (group_.empty()) return no_group;
  if (current_ == 0) return no_article;
  const auto entry = first_in(range);
  if (!entry) return std::string(refusal);
  current_ = entry->number;
  return fmt::format("{} {} {}\r\n", status_only, entry->number, entry->id);
}

std::string ReaderCommands::last(Words /*arguments*/) {
  const std::int64_t number = spool_.number_before(group_, current_).value_or(0);
  return move_to({group_, number, number}, "422 This is the first article\r\n");
}

std::string ReaderCommands::next(Words /*arguments*/) {
  return move_to({group_, current_ + 1, no_end}, "421 This is the last article\r\n");
}

template <int Code>
std::string ReaderCommands::retrieve(Words arguments) {
  SpoolEntry entry;
  if (names_an_id(arguments)) {
    entry.id = arguments[0];
  } else {
    if (!arguments.empty() && arguments[0].contains('-')) return bad_range;
    const auto range = range_named(arguments);
    if (!range) return range.error();
    entry = first_in(*range).value_or(entry);
    current_ = range->first;
  }
  const auto raw = spool_.article(entry.id);
  if (!raw) return no_such_id;
  const std::string status = fmt::format("{} {} {}\r\n", Code, entry.number, entry.id);
  if (Code == status_only) return status;
  const auto gap = raw->find("\n\n");
  if (Code == head_only) return status + dot_block(raw->substr(0, gap));
  return status + dot_block(Code == body_only ? raw->substr(gap + 2) : *raw);
}

std::string ReaderCommands::list(Words arguments) {
  const std::string keyword = arguments.empty() ? "active" : lower(arguments[0]);
  const std::string status = "215 The list follows\r\n";
  if (keyword == "overview.fmt") return status + dot_block(overview_format);
  if (keyword == "headers") return status + dot_block(":\n:bytes\n:lines\n");
  const auto line_of = [&](const SpoolGroup& group) -> std::optional<std::string> {
    if (keyword == "active") return active_line(group);
    if (keyword == "newsgroups") return fmt::format("{}\t{}\n", group.name, group.description);
    if (keyword == "subscriptions") return group.name + "\n";
    if (keyword != "active.times") return std::nullopt;
    return fmt::format("{} {} goband\n", group.name, group.created.time_since_epoch().count());
  };
  std::string lines;
  for (const SpoolGroup& group : spool_.groups()) {
    const auto line = line_of(group);
    if (!line) return "501 No such list is kept\r\n";
    if (arguments.size() < 2 || matches_wildmat(group.name, arguments[1])) lines += *line;
  }
  return status + dot_block(lines);
}

std::string ReaderCommands::newgroups(Words arguments) {
  const auto since = parse_moment(arguments, now_);
  if (!since) return bad_moment;
  std::string lines;
  for (const SpoolGroup& group : spool_.groups()) {
    if (group.created >= *since) lines += active_line(group);
  }
  return "231 The new groups follow\r\n" + dot_block(lines);
}

std::string ReaderCommands::newnews(Words arguments) {
  const auto since = parse_moment(arguments.subspan(1), now_);
  if (!since) return bad_moment;
  for (const SpoolGroup& group : spool_.groups()) {
    if (matches_wildmat(group.name, arguments[0])) unlisted_.push_back({group.name, 1, no_end});
  }
  line_of_ = [since](const SpoolEntry& entry) {
    return entry.arrived >= since ? std::optional(entry.id) : std::nullopt;
  };
  return fmt::format("230 The new articles follow\r\n{}", has_more() ? "" : ".\r\n");
}

std::string ReaderCommands::date(Words /*arguments*/) {
  return fmt::format("111 {:%Y%m%d%H%M%S}\r\n", fmt::gmtime(now_.time_since_epoch().count()));
}

std::string ReaderCommands::list_articles(std::string_view status, Words which, LineOf line_of) {
  if (names_an_id(which)) {
    const auto raw = spool_.article(which[0]);
    if (!raw) return no_such_id;
    const auto line = line_of({.id = std::string(which[0]), .overview = overview_of(*raw)});
    return fmt::format("{}\r\n{}", status, dot_block(line.value_or("")));
  }
  const auto range = range_named(which);
  if (!range) return range.error();
  unlisted_ = {*range};
  line_of_ = std::move(line_of);
  return fmt::format("{}\r\n", status);
}

std::string ReaderCommands::over(Words arguments) {
  return list_articles("224 The overview follows", arguments, [](const SpoolEntry& entry) {
    return fmt::format("{}\t{}", entry.number, entry.overview);
  });
}

std::string ReaderCommands::list_headers(std::string_view status, Words arguments,
                                         const std::string& wildmat) {
  const auto line_of = [this, name = std::string(arguments[0]),
                        wildmat](const SpoolEntry& entry) -> std::optional<std::string> {
    const std::string value = header_for_listing(spool_.article(entry.id).value_or(""), name);
    if (!matches_wildmat(value, wildmat)) return std::nullopt;
    return fmt::format("{} {}", entry.number, value);
  };
  return list_articles(status, arguments.subspan(1), line_of);
}

std::string ReaderCommands::hdr(Words arguments) {
  return list_headers("225 The headers follow", arguments, "*");
}

// RFC 2980 2.6
std::string ReaderCommands::xhdr(Words arguments) {
  return list_headers("221 The headers follow", arguments, "*");
}

// RFC 2980 2.9
std::string ReaderCommands::xpat(Words arguments) {
  return list_headers("221 The headers follow", arguments.first(2),
                      fmt::format("{}", fmt::join(arguments.subspan(2), " ")));
}

}  // namespace goband
