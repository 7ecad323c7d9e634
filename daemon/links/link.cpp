#include "daemon/links/link.h"

#include "daemon/links/kinds.h"

namespace goband {

std::vector<std::unique_ptr<Link>> make_links(const Config& config, PostRoom& post_room) {
  std::vector<std::unique_ptr<Link>> links;
  for (const auto& news : config.news) links.push_back(make_news_link(news, post_room));
  for (const auto& source : config.mail_in) {
    if (const auto* maildir = std::get_if<MaildirSettings>(&source)) {
      links.push_back(make_maildir_source(*maildir, config.data, post_room));
    } else if (const auto* mbox = std::get_if<MboxSettings>(&source)) {
      links.push_back(make_mbox_source(*mbox, post_room));
    } else {
      links.push_back(make_imap_source(std::get<ImapSettings>(source), post_room));
    }
  }
  if (config.mail_out) {
    links.push_back(make_mail_outlet(*config.mail_out, config.address, post_room));
  }
  return links;
}

}  // namespace goband
