#include "game/scoring/count.h"

#include "game/scoring/territory.h"

namespace goband {

int handicap_compensation(const Rules& rules, int handicap) {
  if (handicap < 2 || rules.compensation == Compensation::none) return 0;
  return rules.compensation == Compensation::n ? handicap : handicap - 1;
}

Count count(const Board& board, std::span<const Point> dead, const CountTerms& terms) {
  StoneGrid living = grid_of(board);
  ByColour<int> prisoners = terms.prisoners;
  if (terms.rules.counting != Counting::area_nothing_removed) {
    for (const Point point : dead) {
      if (!board.size().contains(point) || !living[point]) continue;
      ++prisoners[opponent(*living[point])];
      living[point].reset();
    }
  }

  const bool by_territory = terms.rules.counting == Counting::territory;
  Count counted{.territory =
                    by_territory ? japanese_territory(grid_of(board), living) : surrounded(living)};
  counted.tally.white.komi = terms.komi;
  counted.tally.white.compensation = handicap_compensation(terms.rules, terms.handicap);
  for (const Colour colour : both_colours) {
    Tally& tally = counted.tally[colour];
    tally.territory = static_cast<int>(counted.territory[colour].size());
    tally.prisoners = by_territory ? prisoners[colour] : 0;
    const auto stones =
        points_where(board.size(), [&](Point point) { return living[point] == colour; });
    tally.stones = by_territory ? 0 : static_cast<int>(stones.size());
    tally.total = tally.komi + Points::whole(tally.territory + tally.stones + tally.prisoners +
                                             tally.compensation);
  }
  counted.result = Result::of_count(counted.tally.black.total, counted.tally.white.total);
  return counted;
}

}  // namespace goband
