#include "protocol/notation/record_text.h"

#include <gtest/gtest.h>

#include "game/handicap.h"
#include "protocol/notation/move_line.h"
#include "protocol/text.h"
#include "tests/support/pictures.h"

namespace goband {
namespace {

Record ko_game() {
  Record record{.size = square(9)};
  for (const Move move : alternating("B1 C1 A2 B2 pass A1 E5 E6 B1", record.size)) {
    record.moves.push_back({move});
  }
  return record;
}

TEST(RecordText, CountsAHandicapAsMoveOneOnlyInTheTable) {
  const Record record{
      .handicap = 9,
      .komi = {50},
      .setup = {fixed_handicap({}, 9), {}},
      .moves = {{{Colour::white, Point{16, 13}}}, {{Colour::black, Point{15, 13}}, "Attach"}}};
  const std::string heading = "Size: 19x19\nRules: japanese\nKomi: 0.5\nHandicap: 9\n\n";
  EXPECT_EQ(write_record(record, Numbering::net),
            heading +
                "BLACK           WHITE           NOTES\n"
                "--------------  --------------  ----------------------------\n"
                "1) 9 stones     2) 14-R\n"
                "3) 14-Q                         - Attach\n");
  EXPECT_EQ(write_record(record, Numbering::standard), heading + "  1. W R6\n  2. B Q6 - Attach\n");
}

TEST(RecordText, AnnouncesEveryKo) {
  const std::string text = write_record(ko_game(), Numbering::net);
  EXPECT_TRUE(text.contains("6) Ko --- Taken at 9-A.")) << text;
  EXPECT_TRUE(text.contains("9) Ko --- Taken at 9-B.")) << text;
}

TEST(RecordText, LetsNoNoteOrNameComeBackAsAMove) {
  Record record = ko_game();
  record.players = {"resign", "E5\nE6"};
  for (RecordedMove& recorded : record.moves) {
    recorded.comment = "2) 4-D\nresign\n" + std::string(90, 'x') + " E5";
  }
  for (const Numbering numbering : {Numbering::net, Numbering::standard}) {
    const std::string text = write_record(record, numbering);
    const auto moves = read_played_moves(text);
    ASSERT_EQ(moves.size(), record.moves.size()) << text;
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const auto point = moves[index].point.on(record.size, numbering);
      EXPECT_EQ(point, record.moves[index].move.point.value_or(point));
      EXPECT_EQ(moves[index].number, index + 1);
    }
    for (const std::string_view line : lines_of(text)) EXPECT_LE(line.size(), 72U) << line;
  }
}

}  // namespace
}  // namespace goband
