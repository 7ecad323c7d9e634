// Following one newsgroup: where we are in it, and what has come since.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/time.h"
#include "protocol/nntp/client.h"

namespace goband {

// A place in a group on one server. The default is before its first article.
struct Bookmark {
  struct Landmark {
    ArticleNumber number = 0;
    std::string id{};

    bool operator==(const Landmark&) const = default;
  };

  ArticleNumber last = 0;
  // The last few articles read, oldest first. While they keep their numbers, so does the group.
  std::vector<Landmark> landmarks{};

  void pass(ArticleNumber number, const std::string& id);
  std::string text() const;
  static std::optional<Bookmark> parse(std::string_view text);

  bool operator==(const Bookmark&) const = default;
};

// Each function works on the selected group, whose range is given, and throws PeerError.

Bookmark bookmark_at_end(NntpClient& client, const GroupRange& range);

// Before the first of the newest articles that is dated from `since` to about `now`.
Bookmark bookmark_at_time(NntpClient& client, const GroupRange& range, Time since, Time now);

// Moves the bookmark back, if the group has been renumbered, to the last place that is sure. The
// reader then meets some articles again, and must know them by their Message-IDs.
Bookmark checked_bookmark(NntpClient& client, const GroupRange& range, Bookmark bookmark);

// Hands over every article after `last`, in order; after 0, the whole group.
void read_articles_after(NntpClient& client, const GroupRange& range, ArticleNumber last,
                         const std::function<void(Article)>& take);

}  // namespace goband
