// The commands with which a newsreader reads. Sections are RFC 3977's unless another is named.
#pragma once

#include <deque>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "protocol/nntp/spool.h"

namespace goband {

// One reader's place in the groups. Each answer has its line ends.
class ReaderCommands {
 public:
  using Words = std::span<const std::string_view>;

  explicit ReaderCommands(Spool& spool) : spool_(spool) {}

  // `name` is in lower case. Empty if there is no such command.
  std::optional<std::string> answer(std::string_view name, Words arguments, Time now);
  static std::string help();

  // A long listing is made a piece at a time, so that it holds up no other reader.
  bool has_more() const { return !unlisted_.empty(); }
  std::string more();

  void leave_group() { group_.clear(); }

 private:
  struct Command;
  static std::span<const Command> commands();

  using Refusal = std::string;
  using LineOf = std::function<std::optional<std::string>(const SpoolEntry&)>;

  std::string group(Words arguments);
  std::string listgroup(Words arguments);
  std::string last(Words arguments);
  std::string next(Words arguments);
  template <int Code>
  std::string retrieve(Words arguments);
  std::string list(Words arguments);
  std::string newgroups(Words arguments);
  std::string newnews(Words arguments);
  std::string date(Words arguments);
  std::string over(Words arguments);
  std::string hdr(Words arguments);
  std::string xhdr(Words arguments);
  std::string xpat(Words arguments);

  std::expected<SpoolGroup, Refusal> enter(std::string_view name);
  std::expected<SpoolRange, Refusal> range_named(Words arguments);
  std::optional<SpoolEntry> first_in(const SpoolRange& range);
  std::string move_to(const SpoolRange& range, std::string_view refusal);
  std::string list_articles(std::string_view status, Words which, LineOf line_of);
  std::string list_headers(std::string_view status, Words arguments, const std::string& wildmat);

  Spool& spool_;
  Time now_{};
  std::string group_;
  std::int64_t current_ = 0;  // 0 is none
  std::deque<SpoolRange> unlisted_;
  LineOf line_of_;
};

}  // namespace goband
