// Posts to one server, and finds out what really became of each article.
//
// A reply of 240 is no proof: a throttled INN gives it and only parks the article. Nor is a failed
// STAT a disproof: other servers show articles late, or under a Message-ID of their own. Posting
// again is safe exactly when the server keeps our Message-ID, since it then drops a duplicate. So
// an article that does not show is tried again only there, and only so often.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "protocol/message/message.h"
#include "protocol/nntp/client.h"
#include "protocol/wire.h"

namespace goband {

class Poster {
 public:
  static constexpr int most_unproven_posts = 16;  // some hours, as the waits between them grow

  // Throws PeerError, after which the article may safely be offered again.
  Handover post(NntpClient& client, const std::string& group, const MessageId& id,
                std::string_view raw);

 private:
  Handover check_accepted(NntpClient& client, const std::string& group, const MessageId& id,
                          const std::string& reply);

  bool has_shown_an_article_ = false;
  std::map<MessageId, int> unproven_posts_;
};

}  // namespace goband
