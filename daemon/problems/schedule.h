// Posts imported problems to groups at the operator's intervals, and their solutions later.
#pragma once

#include "daemon/desk/office.h"

namespace goband {

// Does no slow work. After an outage it posts one problem, not all that were missed.
void post_scheduled_problems(Office& office);

}  // namespace goband
