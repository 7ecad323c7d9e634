// What the server's side of NNTP sees of the articles.
#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "protocol/message/message.h"

namespace goband {

struct SpoolGroup {
  std::string name{};
  std::string description{};
  Time created{};
  std::int64_t low = 1;
  std::int64_t high = 0;  // below `low` if the group is empty
};

struct SpoolEntry {
  std::int64_t number = 0;
  std::string id{};
  Time arrived{};
  std::string overview{};  // without the number
};

struct SpoolRange {
  std::string group{};
  std::int64_t first = 0;
  std::int64_t last = 0;
};

// Each function throws if the machine fails it.
class Spool {
 public:
  virtual ~Spool() = default;

  virtual std::vector<SpoolGroup> groups() = 0;
  virtual std::vector<SpoolEntry> entries(const SpoolRange& range, int most) = 0;
  virtual std::optional<std::int64_t> number_before(const std::string& group,
                                                    std::int64_t number) = 0;
  // With LF line ends.
  virtual std::optional<std::string> article(std::string_view id) = 0;
  // Returns once it is on disk, or else why it is refused. `login` is empty if there is none.
  virtual std::expected<MessageId, std::string> post(std::string_view raw,
                                                     const std::string& login) = 0;
};

}  // namespace goband
