// Any bytes as a message, as the text or HTML of a reply, and as the fields of a draft.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "protocol/message/authentication_results.h"
#include "protocol/message/charset.h"
#include "protocol/message/draft.h"
#include "protocol/message/openpgp.h"

namespace goband {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void check(const std::string& raw) {
  const auto message = parse_message(raw);
  if (!message) return;
  require(parse_headers(raw).has_value());
  for (const auto* text : {&message->subject, &message->from.name, &message->body,
                           &message->own_text, &message->quoted_text}) {
    require(is_valid_utf8(*text) && !text->contains('\0') && !text->contains('\r'));
  }
  require(std::ranges::count(message->own_text, '\n') >= std::ranges::count(message->body, '\n'));
  dmarc_passes(*message, "mx.test");
  public_key_in(*message);
}

void check_draft(const std::string& text) {
  const auto message = parse_message(compose(
      {.from = {text, "go@example.org"}, .subject = text, .headers = {{"X", text}}, .text = text}));
  require(message && message->from.address == "go@example.org" && !message->header("Bcc"));
}

}  // namespace
}  // namespace goband

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  const std::string header = "From: Al <al@example.org>\nSubject: Re: [go 1]\n";
  goband::check(bytes);
  goband::check(header + bytes);
  goband::check(header + "Content-Type: text/html\n\n" + bytes);
  goband::check_draft(bytes);
  goband::require(goband::is_valid_utf8(goband::fold_to_ascii(goband::to_utf8(bytes))));
  return 0;
}
