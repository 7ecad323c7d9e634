#include "protocol/nntp/server.h"

#include <fmt/format.h>

#include <utility>

#include "protocol/nntp/posting.h"
#include "protocol/text.h"
#include "protocol/wire.h"

namespace goband {
namespace {

using Step = NntpServer::Step;
using Next = NntpServer::Next;

constexpr std::size_t bytes_at_a_time = std::size_t{16} << 10U;
constexpr int most_wrong_passwords = 3;

Step reply(std::string_view line, Next next = Next::proceed) {
  return {fmt::format("{}\r\n", line), next};
}

}  // namespace

Step NntpServer::greeting() const {
  return reply(takes_posts() ? "200 goband is ready; posting is allowed"
                             : "201 goband is ready; posting is not allowed");
}

void NntpServer::take(std::string_view bytes) {
  input_.erase(0, std::exchange(consumed_, 0));
  input_ += bytes;
}

std::optional<std::string_view> NntpServer::next_line() {
  const auto end = input_.find('\n', consumed_);
  if (end == input_.npos) return std::nullopt;
  auto line = std::string_view(input_).substr(consumed_, end - consumed_);
  consumed_ = end + 1;
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

// What is past a limit is read to its end and dropped, so that the reader sees the refusal.
Step NntpServer::skip_overlong_input() {
  const std::size_t unfinished = input_.size() - consumed_;
  if (unfinished > (article_ ? max_post_bytes : max_command_bytes)) {
    skipped_ += unfinished;
    consumed_ = input_.size();
    is_in_skipped_line_ = true;
  }
  if (skipped_ > max_message_bytes) return reply("400 That is far too long", Next::close);
  return {.next = Next::read};
}

Step NntpServer::proceed(Time now) {
  Step all;
  while (all.next == Next::proceed && all.text.size() < bytes_at_a_time) {
    if (reader_.has_more()) return {all.text + reader_.more()};
    const auto line = next_line();
    const bool is_posting = article_.has_value();
    const Step step = !line        ? skip_overlong_input()
                      : is_posting ? article_line(*line)
                                   : command(*line, now);
    all.text += step.text;
    all.next = step.next;
    if (is_posting && !article_) break;  // a post waits for the disk, so let others have a turn
  }
  return all;
}

Step NntpServer::command(std::string_view line, Time now) {
  // Any web page can have a browser send a request to loopback, with commands for its body.
  if (starts_with_ignoring_case(line, "Host: ") || line.starts_with("POST /")) {
    return reply("400 This is a news server, not a web server", Next::close);
  }
  is_in_skipped_line_ = false;
  if (std::exchange(skipped_, 0) > 0 || line.size() + 2 > max_command_bytes) {
    return reply(fmt::format("501 A command may have at most {} bytes", max_command_bytes));
  }
  const auto words = words_of(line);
  if (words.empty()) return reply("500 That is an empty line");
  const std::string name = lower(words[0]);
  const Words arguments = Words(words).subspan(1);

  if (auto answer = reader_.answer(name, arguments, now)) return {std::move(*answer)};
  if (name == "authinfo") return authinfo(arguments, line);
  if (name == "capabilities") return {"101 The capabilities follow\r\n" + capabilities()};
  if (name == "mode") {
    const bool is_reader = arguments.size() == 1 && equal_ignoring_case(arguments[0], "reader");
    return is_reader ? greeting() : reply("501 Usage: MODE READER");
  }
  if (name == "post") return begin_post();
  if (name == "quit") return reply("205 Goodbye", Next::close);
  if (name == "starttls") return start_tls();
  if (name != "help") return reply("500 Unknown command");
  return {"100 The commands follow\r\n" +
          dot_block(ReaderCommands::help() +
                    "  AUTHINFO USER address|PASS password\n  CAPABILITIES\n  HELP\n"
                    "  MODE READER\n  POST\n  QUIT\n  STARTTLS\n")};
}

std::string NntpServer::capabilities() const {
  std::string lines =
      "VERSION 2\nIMPLEMENTATION goband\nREADER\nHDR\nNEWNEWS\nOVER MSGID\nXPAT\n"
      "LIST ACTIVE ACTIVE.TIMES HEADERS NEWSGROUPS OVERVIEW.FMT SUBSCRIPTIONS\n";
  if (takes_posts()) lines += "POST\n";
  if (login_.empty()) {
    lines += takes_logins() ? "AUTHINFO USER\n" : "AUTHINFO\n";
    if (terms_.offers_tls && !is_secure_) lines += "STARTTLS\n";
  }
  return dot_block(lines);
}

Step NntpServer::begin_post() {
  if (!takes_posts()) return reply("440 Posting needs TLS, and this server has no certificate");
  if (terms_.needs_login && login_.empty()) {
    return reply(is_secure_ ? "480 Posting needs a login" : "483 Posting needs TLS and a login");
  }
  article_.emplace();
  return reply("340 Send the article");
}

Step NntpServer::article_line(std::string_view line) {
  const bool is_tail = std::exchange(is_in_skipped_line_, false);
  if (is_tail || line != ".") {
    if (line.starts_with('.')) line.remove_prefix(1);
    if (skipped_ > 0 || article_->size() + line.size() >= max_post_bytes) {
      skipped_ += line.size() + 1;
    } else {
      article_->append(line).append("\n");
    }
    return {};
  }
  const std::string raw = *std::exchange(article_, std::nullopt);
  if (std::exchange(skipped_, 0) > 0) {
    return reply(fmt::format("441 An article may have at most {} bytes", max_post_bytes));
  }
  const auto id = spool_.post(raw, login_);
  return reply(id ? "240 Article received " + id->text : "441 " + printable(id.error()));
}

// RFC 4642 2.2
Step NntpServer::start_tls() {
  if (is_secure_ || !login_.empty()) return reply("502 It is too late for STARTTLS");
  if (!terms_.offers_tls) return reply("580 This server has no certificate");
  return reply("382 Begin TLS", Next::start_tls);
}

// Whatever came in the clear may be an intruder's, so none of it counts afterwards.
void NntpServer::secured() {
  is_secure_ = true;
  consumed_ = input_.size();
  credentials_ = {};
  reader_.leave_group();
}

// RFC 4643 2.3
Step NntpServer::authinfo(Words arguments, std::string_view line) {
  const std::string kind = arguments.size() < 2 ? "" : lower(arguments[0]);
  if (kind != "user" && kind != "pass") return reply("501 Usage: AUTHINFO USER|PASS word");
  if (!login_.empty()) return reply("502 You are logged in already");
  if (!takes_logins()) return reply("483 A login needs TLS");
  if (kind == "user") {
    credentials_ = {.user = lower(arguments[1])};
    return reply("381 Send the password");
  }
  if (credentials_.user.empty()) return reply("482 Send AUTHINFO USER first");
  credentials_.password = trim(std::string_view(arguments[1].begin(), line.end()));
  return {.next = Next::check_password};
}

Step NntpServer::password_checked(bool is_right) {
  const std::string user = std::exchange(credentials_, {}).user;
  if (!is_right) {
    return reply("481 The address or the password is wrong",
                 ++wrong_passwords_ < most_wrong_passwords ? Next::proceed : Next::close);
  }
  login_ = user;
  return reply("281 You are logged in");
}

}  // namespace goband
