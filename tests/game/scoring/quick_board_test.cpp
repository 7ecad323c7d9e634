#include "game/scoring/quick_board.h"

#include <gtest/gtest.h>

#include <random>

#include "game/history.h"
#include "tests/support/pictures.h"

namespace goband {
namespace {

TEST(QuickBoard, PlaysByTheSameRulesAsHistory) {
  std::mt19937 random(1983);
  History history{Board(Size{5, 4})};
  QuickBoard quick(history.board());
  const auto points = history.board().points();
  Colour colour = Colour::black;
  for (int attempt = 0; attempt < 5000; ++attempt) {
    const Point point = points[random() % points.size()];
    const auto turn = history.judge({colour, point}, default_rules());
    ASSERT_EQ(quick.is_legal(spot_of(point), cell_of(colour)), turn.has_value()) << history.board();
    if (!turn && attempt % 8 != 0) continue;
    history.append(turn.value_or(Turn{{colour}}));
    quick.play(turn ? spot_of(point) : no_spot, cell_of(colour));
    colour = opponent(colour);
    for (const Point each : points) {
      const auto stone = history.board().at(each);
      ASSERT_EQ(quick.at(spot_of(each)), stone ? cell_of(*stone) : Cell::empty);
    }
  }
  EXPECT_GT(history.prisoners().black, 100);
}

}  // namespace
}  // namespace goband
