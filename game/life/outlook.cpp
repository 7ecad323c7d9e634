// What can be told about a fight without playing it out.
#include "game/life/arena.h"

namespace goband {

// Benson's test: strike out the chains with fewer than two vital spaces, and the spaces beside
// those chains, until nothing changes. A space is vital to a chain that touches all its empty
// points.
bool Arena::has_two_eyes(const Fight& fight, Bits target) const {
  const Bits empty = fight.empty();
  const Bits rest = fight.room & ~fight.defenders;
  const Bits spoilers = (fence(fight) & rest) | (empty & ~grid_.beside(fight.defenders));
  Bits spaces = rest & ~grid_.flood(spoilers, rest);

  while (is_several(spaces & empty & grid_.beside(target))) {
    Bits failed = 0;
    for (Bits left = fight.defenders & grid_.beside(spaces); left != 0;) {
      const Bits chain =
          (left & target) != 0 ? target : grid_.flood(first_of(left), fight.defenders);
      left &= ~chain;
      const Bits touched = grid_.beside(chain);
      const Bits vital = spaces & ~grid_.flood(spaces & empty & ~touched, spaces);
      const Bits liberties = vital & empty;
      if ((liberties & ~grid_.flood(first_of(liberties), vital)) != 0) continue;
      if (chain == target) return false;
      failed |= chain;
    }
    if (failed == 0) return true;
    spaces &= ~grid_.flood(grid_.beside(failed) & spaces, spaces);
  }
  return false;
}

// A stretch of the room that hangs on a single eye point can be filled or captured through it, so
// that point is no lasting liberty. Striking it out may expose the next one.
Bits Arena::without_false_eyes(Bits room, Bits eye_points) const {
  for (Bits left = room & ~eye_points; left != 0 && is_several(eye_points);) {
    const Bits stretch = grid_.flood(first_of(left), room & ~eye_points);
    left &= ~stretch;
    const Bits held_by = grid_.beside(stretch) & eye_points;
    if (is_single(held_by)) {
      eye_points &= ~held_by;
      left |= held_by;
    }
  }
  return eye_points;
}

Outlook Arena::outlook(const Fight& fight) const {
  if ((fight.defenders & target_) == 0) return {Role::attacker};
  const Bits target = grid_.flood(target_, fight.defenders);
  if ((target & safe_for_defender_) != 0) return {Role::defender};
  const Bits liberties = grid_.beside(target) & fight.empty();
  if (fight.to_play == Role::attacker && is_single(liberties) && liberties != fight.ko_ban) {
    return {Role::attacker};
  }

  // The attacker can fill any liberty on the fence, so the target needs two others to last.
  const Bits ways_out = safe_for_defender_ & fight.room;
  const Bits inner = fight.room & ~fence(fight) & ~target;
  const Bits eye_points = without_false_eyes(fight.room, inner | ways_out) & ~ways_out;
  const Bits first = first_of(eye_points);
  const Bits others = eye_points & ~first;
  if (ways_out == 0 && !is_several(others) && (others & ~grid_.beside(first)) == 0) {
    return {Role::attacker};
  }
  if (is_several(eye_points & liberties) && has_two_eyes(fight, target)) return {Role::defender};

  return {.to_kill = 1 + count_of(eye_points & ~fight.defenders) + count_of(liberties) +
                     count_of(ways_out)};
}

}  // namespace goband
