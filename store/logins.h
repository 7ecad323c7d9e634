// Who may post to the built-in news server. A login is named by the address that it proves.
#pragma once

#include <string>
#include <vector>

#include "store/store.h"

namespace goband {

void set_login(Store& store, const std::string& address, const std::string& hash);
bool remove_login(Store& store, const std::string& address);  // false if there was none
std::optional<std::string> login_hash(Store& store, const std::string& address);
std::vector<std::string> login_addresses(Store& store);

}  // namespace goband
