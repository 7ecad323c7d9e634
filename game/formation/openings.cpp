#include "game/formation/openings.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace goband {

std::vector<SideFormation> formations_on(const Board& board) {
  std::vector<SideFormation> found;
  if (board.size() != formation_board) return found;
  const Stones stones = board.stones();
  for (const BoardSide side : board_sides) {
    if (const auto formation = Formation::on_side(stones, side)) found.push_back(*formation);
  }
  return found;
}

std::vector<PlayedFormation> opening_formations(const Record& record) {
  std::vector<PlayedFormation> found;
  if (record.size != formation_board || record.is_fragment || record.setup != Stones{}) {
    return found;
  }
  Board board(formation_board);
  Stones stones;  // kept beside the board, since a short list is quicker to read than a grid
  const auto length = std::min<std::size_t>(record.moves.size(), opening_moves);
  for (const RecordedMove& recorded : std::span(record.moves).first(length)) {
    const auto [colour, point] = recorded.move;
    if (!point) continue;
    if (!formation_board.contains(*point) || board.at(*point)) break;
    const Removal removal = board.removal_by(colour, *point);
    board.place(colour, *point, removal);
    stones[colour].push_back(*point);
    if (removal != Removal{}) stones = board.stones();

    for (const BoardSide side : board_sides) {
      const auto here = Formation::on_side(stones, side);
      if (!here || !here->formation.has_both_corners()) continue;
      const PlayedFormation played{here->colour, here->formation};
      if (std::ranges::count(found, played) == 0) found.push_back(played);
    }
  }
  return found;
}

RateInterval wilson_interval(std::int64_t wins, std::int64_t games) {
  if (games <= 0) return {};
  constexpr double z = 1.959963984540054;  // 95% of a normal distribution lies within this
  const auto n = static_cast<double>(games);
  const auto won = static_cast<double>(wins);
  const double centre = (won + z * z / 2) / (n + z * z);
  const double reach = z * std::sqrt(won * (n - won) / n + z * z / 4) / (n + z * z);
  return {std::max(0.0, centre - reach), std::min(1.0, centre + reach)};
}

}  // namespace goband
