// The server's side of one NNTP connection. It owns no socket: it is given the bytes that came,
// and says what to send and what to do next.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "protocol/nntp/reader_commands.h"

namespace goband {

constexpr std::size_t max_command_bytes = 512;  // RFC 3977 3.1

class NntpServer {
 public:
  struct Terms {
    bool offers_tls = false;
    bool needs_login = false;  // to post, and a login then needs TLS
  };

  enum class Next : std::uint8_t {
    read,            // then call `take`
    proceed,         // there is more to say
    start_tls,       // then call `secured`
    check_password,  // of `credentials`, then call `password_checked`
    close,
  };

  struct Step {
    std::string text{};  // to send first
    Next next = Next::proceed;
  };

  struct Credentials {
    std::string user{};  // in lower case
    std::string password{};
  };

  NntpServer(Spool& spool, Terms terms) : spool_(spool), terms_(terms), reader_(spool) {}

  Step greeting() const;
  void take(std::string_view bytes);
  // Throws what the spool throws.
  Step proceed(Time now);

  void secured();
  const Credentials& credentials() const { return credentials_; }
  Step password_checked(bool is_right);

 private:
  using Words = ReaderCommands::Words;

  std::optional<std::string_view> next_line();
  Step skip_overlong_input();
  Step command(std::string_view line, Time now);
  Step article_line(std::string_view line);
  Step begin_post();
  Step start_tls();
  Step authinfo(Words arguments, std::string_view line);
  std::string capabilities() const;
  bool takes_logins() const { return is_secure_ || !terms_.needs_login; }
  bool takes_posts() const { return takes_logins() || terms_.offers_tls; }

  Spool& spool_;
  Terms terms_;
  ReaderCommands reader_;

  std::string input_;
  std::size_t consumed_ = 0;  // of `input_`
  std::size_t skipped_ = 0;   // of the overlong command or article that is coming in
  bool is_in_skipped_line_ = false;
  std::optional<std::string> article_;  // so far, during POST

  bool is_secure_ = false;
  Credentials credentials_;
  std::string login_;
  int wrong_passwords_ = 0;
};

}  // namespace goband
