// Reads one IMAP mailbox (RFC 3501) and changes nothing in it, not even a flag. Every function
// throws PeerError.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "game/time.h"
#include "protocol/connection.h"
#include "protocol/imap/syntax.h"

namespace goband {

using Uid = std::uint64_t;

struct ImapEntry {
  Uid uid = 0;
  std::uint64_t size = 0;
};

struct ImapMail {
  Uid uid = 0;
  std::optional<Time> time{};  // when the server took it
  std::string raw{};           // with LF line ends
  bool is_too_big = false;     // so `raw` is only its beginning
};

class ImapClient {
 public:
  // Reads the greeting, starts TLS as `opening` says, and logs in.
  ImapClient(Connection& connection, const Opening& opening);

  // Throws if the server has dropped the connection since it was last used.
  void probe();
  void quit();

  // Opens the mailbox read-only. Returns its UIDVALIDITY: if that changes, old UIDs mean nothing.
  std::uint64_t examine(const std::string& mailbox);
  // In order of UID.
  std::vector<ImapEntry> list_after(Uid last);
  // In order of UID, without those that have been deleted since they were listed.
  std::vector<ImapMail> fetch(std::span<const ImapEntry> entries);

  // Returns when mail has come since `examine`, or after that time (RFC 2177). False at once if the
  // server cannot IDLE.
  bool idle(std::chrono::milliseconds time);

 private:
  using Listener = std::function<void(const ImapResponse&)>;

  void begin(std::string_view command);
  ImapResponse next_response();
  // Reads to the end of the command, or to the server's request for more of it.
  ImapResponse await_answer(const Listener& listener = {});
  void run(std::string_view command, std::string_view failure, const Listener& listener = {});
  void learn_capabilities();
  void log_in(const Opening& opening);

  Connection& connection_;
  std::uint64_t commands_ = 0;
  std::string tag_;
  std::set<std::string> capabilities_;  // in lower case
  bool is_empty_ = false;
  bool has_news_ = false;
};

}  // namespace goband
