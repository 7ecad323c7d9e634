// The entries that name a server, a mailbox or a port. Each function throws SettingError.
#pragma once

#include "config/config.h"
#include "config/setting.h"

namespace goband {

std::vector<NewsSettings> read_news(const Setting& list);
std::vector<MailIn> read_mail_in(const Setting& list);
MailOut read_mail_out(const Setting& entry);
ListenAddress read_listener(const Setting& entry);

}  // namespace goband
