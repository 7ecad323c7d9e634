#include "game/scoring/quick_board.h"

#include <utility>

namespace goband {

QuickBoard::QuickBoard(const Board& board) {
  cells_.fill(Cell::edge);
  for (const Point point : board.points()) mark_empty(spot_of(point));
  for (const Point point : board.points()) {
    if (const auto colour = board.at(point)) put(spot_of(point), cell_of(*colour));
  }
  // A position that was set up, not played, may hold chains with no liberty.
  std::vector<Spot> smothered;
  for (const Point point : board.points()) {
    const Spot spot = spot_of(point);
    if (heads_[spot] == spot && chains_[spot].contacts == 0) smothered.push_back(spot);
  }
  for (const Spot spot : smothered) capture(spot);
}

bool QuickBoard::is_legal(Spot spot, Cell stone) const {
  if (at(spot) != Cell::empty || spot == ko_) return false;
  for (const int step : side_steps) {
    const Spot side = spot + step;
    if (at(side) == Cell::empty) return true;
    if (has_stone(side) && (at(side) == stone) != in_atari(side)) return true;
  }
  return false;
}

void QuickBoard::play(Spot spot, Cell stone) {
  ko_ = no_spot;
  if (spot == no_spot) return;
  put(spot, stone);
  const int empty_before = empty_count_;
  for (const int step : side_steps) {
    const Spot side = spot + step;
    if (at(side) == opponent(stone) && chains_[heads_[side]].contacts == 0) capture(side);
  }
  if (empty_count_ == empty_before + 1 && chain_size(spot) == 1 && in_atari(spot)) {
    ko_ = last_liberty(spot);
  }
}

void QuickBoard::put(Spot spot, Cell stone) {
  const Spot moved = empties_[--empty_count_];
  empties_[place_in_empties_[spot]] = moved;
  place_in_empties_[moved] = place_in_empties_[spot];

  cells_[spot] = stone;
  heads_[spot] = next_[spot] = spot;
  chains_[spot] = {.stones = 1};
  for (const int step : side_steps) {
    if (at(spot + step) == Cell::empty) chains_[spot].count(spot + step, 1);
    if (has_stone(spot + step)) chains_[heads_[spot + step]].count(spot, -1);
  }
  for (const int step : side_steps) {
    if (at(spot + step) == stone) join(heads_[spot], heads_[spot + step]);
  }
}

void QuickBoard::join(Spot one, Spot other) {
  if (one == other) return;
  if (chains_[one].stones < chains_[other].stones) std::swap(one, other);
  chains_[one].stones += chains_[other].stones;
  chains_[one].contacts += chains_[other].contacts;
  chains_[one].sum += chains_[other].sum;
  chains_[one].squares += chains_[other].squares;
  for (Spot member = other; heads_[member] != one; member = next_[member]) heads_[member] = one;
  std::swap(next_[one], next_[other]);
}

void QuickBoard::capture(Spot stone) {
  const Cell captor = opponent(at(stone));
  for (Spot member = stone; has_stone(member); member = next_[member]) {
    mark_empty(member);
    for (const int step : side_steps) {
      if (at(member + step) == captor) chains_[heads_[member + step]].count(member, 1);
    }
  }
}

void QuickBoard::mark_empty(Spot spot) {
  cells_[spot] = Cell::empty;
  place_in_empties_[spot] = empty_count_;
  empties_[empty_count_++] = spot;
}

}  // namespace goband
