// The limits that keep goband from being made to flood a group or a mailbox. A function that says
// yes has counted the occasion.
#pragma once

#include "daemon/desk/correspondence.h"

namespace goband {

bool is_blocked(const Config& config, std::string_view address);

// For a refusal, or the answer to a question. The last that is allowed is made to say so.
bool may_answer(Office& office, const Origin& origin, Ruling& ruling, const Game* game);
bool may_start_game(Office& office, const Origin& origin);
bool may_invite(Office& office, const Player& stranger);
// For asking somebody who has said `stop` to confirm a `start`.
bool may_break_silence(Office& office, const Player& player);

// Messages with no order in them get three answers in a row, whatever addresses they come from.
bool may_prompt(Office& office, const std::string& thread);
void note_order(Office& office, const std::string& thread);
// A robot that neither threads its replies nor keeps its address runs into this instead.
bool may_greet_stranger(Office& office);

// Empty if the group may have another post now; else when it may.
std::optional<Time> posting_resumes(Store& store, const Limits& limits, const std::string& group,
                                    int about_to_go, Time now);
void note_post(Store& store, const Limits& limits, const std::string& group, Time now);

}  // namespace goband
