// The kinds of link, for make_links.
#pragma once

#include <memory>

#include "daemon/links/link.h"

namespace goband {

std::unique_ptr<Link> make_news_link(const NewsSettings& settings, PostRoom& post_room);

// `data` is the data folder.
std::unique_ptr<Link> make_maildir_source(const MaildirSettings& settings,
                                          const std::filesystem::path& data, PostRoom& post_room);
std::unique_ptr<Link> make_mbox_source(const MboxSettings& settings, PostRoom& post_room);
std::unique_ptr<Link> make_imap_source(const ImapSettings& settings, PostRoom& post_room);

// `sender` is the envelope's.
std::unique_ptr<Link> make_mail_outlet(const MailOut& settings, const std::string& sender,
                                       PostRoom& post_room);

}  // namespace goband
