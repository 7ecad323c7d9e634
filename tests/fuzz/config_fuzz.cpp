// Any text gives settings, or an error of one line.
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "config/config.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const auto config = goband::parse_config(text, "/etc/goband", "/var/lib/goband");
  if (config ? config->mail_in.empty() : config.error().contains('\n')) std::abort();
  return 0;
}
