// Records as we write them in plain text.
#pragma once

#include <string>

#include "game/record.h"

namespace goband {

// The 1983 table for `net`, in which a handicap is move 1, and a numbered list for `standard`.
std::string write_record(const Record& record, Numbering numbering);

}  // namespace goband
