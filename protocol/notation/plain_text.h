// Puts together what the readers of records and diagrams find in one text.
#pragma once

#include "protocol/notation/findings.h"

namespace goband {

void read_plain_text(Lines lines, Findings& findings);

}  // namespace goband
