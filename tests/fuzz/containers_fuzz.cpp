// Any bytes as a container, bare and behind the opening line of each kind.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "protocol/message/containers.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (std::string bytes : {"", "From a Fri Dec 23 10:12:40 1983\nFrom: a@b\n", "#! rnews 9\n",
                            "al@elm.UUCP (Al) (12/23/83)\n"}) {
    bytes.append(data, data + size);
    std::size_t total = 0;
    int line = 0;
    for (const auto& message : goband::split_messages(bytes)) {
      total += message.text.size();
      if (message.line <= line || total > bytes.size()) std::abort();
      line = message.line;
    }
  }
  return 0;
}
