// Playing one turn, whoever chose it: a player, a plan or an engine.
#pragma once

#include "daemon/referee/sitting.h"

namespace goband {

enum class Chosen : std::uint8_t { now, in_advance };

// Announces a legal turn, charges its time, and goes on to a count or a result if it leads there.
void play_turn(Sitting& sitting, const Turn& turn, Chosen chosen = Chosen::now);
void resign(Sitting& sitting, Colour colour);

// "it retakes the ko that Black took with move 57"
std::string why_illegal(const Sitting& sitting, const Illegal& illegal, Colour mover);

}  // namespace goband
