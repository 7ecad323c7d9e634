// Below daemon/, time is always passed in and never read.
#pragma once

#include <chrono>

namespace goband {

using Time = std::chrono::sys_seconds;
using Duration = std::chrono::seconds;

}  // namespace goband
