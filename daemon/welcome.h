#pragma once

#include <string>

#include "config/config.h"

namespace goband {

// How to play a first move on the local defaults.
std::string welcome(const Config& config, const ConfigSource& source);

}  // namespace goband
