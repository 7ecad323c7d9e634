#include "game/scoring/eye_space.h"

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <unordered_map>

namespace goband {
namespace {

constexpr std::size_t largest_searched = 12;

using Set = std::uint32_t;  // a bit for each point of the space

constexpr Set first_of(Set set) { return set & (~set + 1); }

// The owner's stones are never captured, so each shrinks the space for good: there is no ko, and a
// line is at most twice as long as the space is large.
class EyeSearch {
 public:
  EyeSearch(const std::vector<EyePoint>& space, int wanted) : wanted_(wanted) {
    for (const EyePoint& one : space) {
      const Set bit = Set{1} << neighbours_.size();
      whole_ |= bit;
      if (one.touches_wall) at_wall_ |= bit;
      if (one.holds_invader) first_invaders_ |= bit;
      if (one.is_false) false_ |= bit;
      neighbours_.push_back(0);
      for (std::size_t index = 0; index < space.size(); ++index) {
        const Point other = space[index].point;
        if (std::abs(one.point.column - other.column) + std::abs(one.point.row - other.row) == 1) {
          neighbours_.back() |= Set{1} << index;
        }
      }
    }
  }

  bool succeeds() { return has_eyes(whole_) || owner_wins(whole_, first_invaders_); }

 private:
  Set around(Set set) const {
    Set found = 0;
    for (; set != 0; set &= set - 1) found |= neighbours_[std::countr_zero(set)];
    return found;
  }

  Set part_of(Set within, Set part) const {
    for (Set added = part; added != 0; part |= added) added = around(added) & within & ~part;
    return part;
  }

  bool has_eyes(Set space) const {
    int eyes = 0;
    while (space != 0) {
      const Set part = part_of(space, first_of(space));
      if ((part & false_) == 0) ++eyes;
      space &= ~part;
    }
    return eyes >= wanted_;
  }

  // The invaders that are joined to a liberty.
  Set breathing(Set space, Set invaders) const {
    return part_of(invaders, around(space & ~invaders) & invaders);
  }

  bool owner_wins(Set space, Set invaders) {
    const Set key = space << largest_searched | invaders;
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    Set moves = space & ~invaders;
    // Away from the wall, a stone needs a liberty or a capture.
    for (Set left = moves & ~at_wall_ & ~around(whole_ & ~space); left != 0; left &= left - 1) {
      const Set smaller = space & ~first_of(left);
      if ((around(first_of(left)) & ~breathing(smaller, invaders)) == 0) moves &= ~first_of(left);
    }
    bool wins = false;
    for (Set left = moves; left != 0 && !wins; left &= left - 1) {
      wins = has_eyes(space & ~first_of(left));
    }
    for (Set left = moves; left != 0 && !wins; left &= left - 1) {
      const Set smaller = space & ~first_of(left);
      wins = !invader_wins(smaller, breathing(smaller, invaders));
    }
    return known_[key] = wins;
  }

  bool invader_wins(Set space, Set invaders) {
    for (Set left = space & ~invaders; left != 0; left &= left - 1) {
      const Set more = invaders | first_of(left);
      if (breathing(space, more) == more && !owner_wins(space, more)) return true;
    }
    return !owner_wins(space, invaders);
  }

  int wanted_;
  Set whole_ = 0;
  Set at_wall_ = 0;
  Set first_invaders_ = 0;
  Set false_ = 0;
  std::vector<Set> neighbours_;
  std::unordered_map<Set, bool> known_;
};

}  // namespace

int eye_value(const std::vector<EyePoint>& space) {
  if (space.size() > largest_searched || EyeSearch(space, 2).succeeds()) return 2;
  return EyeSearch(space, 1).succeeds() ? 1 : 0;
}

}  // namespace goband
