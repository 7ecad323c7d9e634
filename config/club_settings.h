// The entries for our own two servers. Each function throws SettingError.
#pragma once

#include "config/config.h"
#include "config/setting.h"

namespace goband {

void read_web(const Setting& entry, Config& config);
NewsserverSettings read_newsserver(const Setting& entry);

}  // namespace goband
