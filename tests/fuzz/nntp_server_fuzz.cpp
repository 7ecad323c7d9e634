// Whatever a reader sends, in whatever pieces, the news server answers in whole lines, and an
// article that it takes has an overview of eight fields. The first byte chooses the terms and the
// size of the pieces.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "protocol/nntp/posting.h"
#include "protocol/nntp/server.h"

namespace goband {
namespace {

// One group, named "go", which holds the last article that was posted.
class TinySpool : public Spool {
 public:
  std::vector<SpoolGroup> groups() override { return {{.name = "go", .high = 1}}; }
  std::vector<SpoolEntry> entries(const SpoolRange& range, int /*most*/) override {
    if (range.first > 1 || range.last < 1) return {};
    return {{.number = 1, .id = "<a@b>", .overview = overview_of(raw_)}};
  }
  std::optional<std::int64_t> number_before(const std::string& /*group*/,
                                            std::int64_t /*number*/) override {
    return std::nullopt;
  }
  std::optional<std::string> article(std::string_view /*id*/) override { return raw_; }
  std::expected<MessageId, std::string> post(std::string_view raw,
                                             const std::string& /*login*/) override {
    if (const auto checked = check_posting(raw); !checked) return std::unexpected(checked.error());
    raw_ = injected(raw, {.site = "site", .id = {"<a@b>"}, .xref = "go:1"});
    const std::string overview = overview_of(raw_);
    if (std::ranges::count(overview, '\t') != 7 || overview.contains('\n')) std::abort();
    return MessageId{"<a@b>"};
  }

 private:
  std::string raw_ = "Subject: first\n\ntext\n";
};

void converse(std::uint8_t choices, std::string_view input) {
  using enum NntpServer::Next;
  TinySpool spool;
  NntpServer server(spool, {.offers_tls = (choices & 1U) != 0, .needs_login = (choices & 2U) != 0});
  const std::size_t piece = 1 + choices;
  for (auto step = server.greeting(); step.next != close;) {
    if (!step.text.empty() && !step.text.ends_with("\r\n")) std::abort();
    if (step.next == read) {
      if (input.empty()) return;
      server.take(input.substr(0, piece));
      input.remove_prefix(std::min(piece, input.size()));
    }
    if (step.next == start_tls) server.secured();
    step = step.next == check_password
               ? server.password_checked(server.credentials().password.starts_with('y'))
               : server.proceed(Time(std::chrono::days(20'000)));
  }
}

}  // namespace
}  // namespace goband

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size > 0) goband::converse(data[0], {reinterpret_cast<const char*>(data) + 1, size - 1});
  return 0;
}
