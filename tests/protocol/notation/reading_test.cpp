#include "protocol/notation/reading.h"

#include <gtest/gtest.h>

#include <random>

#include "game/handicap.h"
#include "protocol/notation/point_text.h"
#include "protocol/notation/record_text.h"
#include "tests/support/pictures.h"

namespace goband {
namespace {

// The moves of each game, in standard numbering, with a bar after each game.
std::string moves_in(std::string_view text) {
  std::string all;
  for (const FoundGame& game : read_file_contents(text).games) {
    for (const auto& [move, comment] : game.record.moves) {
      all += name_of(move.colour)[0] +
             point_text(move.point, game.record.size, Numbering::standard) + ' ';
    }
    all += '|';
  }
  return all;
}

Record random_record(std::mt19937& random, Numbering numbering) {
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const char* notes[] = {"",      "", "", "solid", "4) 15-R", "D4", "Size: 5", "(;GM[1];B[aa])",
                         "resign"};
  Record record{.size = square(7 + below(19)), .numbering = numbering, .komi = {below(20) * 50}};
  record.players = {"Ivo, komi 3", "D4"};
  record.handicap = below(2) * (2 + below(3));
  Board board(record.size, {fixed_handicap(record.size, record.handicap), {}});
  if (below(3) == 0) board.set({0, below(5)}, Colour::white);
  record.setup = board.stones();
  record.first_move_number = record.handicap > 0 && numbering == Numbering::net ? 2 : 1;
  Colour colour = record.handicap > 0 || below(4) == 0 ? Colour::white : Colour::black;
  for (int count = 1 + below(80); count > 0; --count, colour = opponent(colour)) {
    record.moves.push_back({{colour, Point{below(5), below(5)}}, notes[below(std::size(notes))]});
    if (below(20) == 0 && record.moves.size() > 1) record.moves.back().move.point.reset();
  }
  return record;
}

TEST(Reading, GivesBackTheRecordsThatWeWrite) {
  std::mt19937 random(1983);
  for (int round = 0; round < 300; ++round) {
    const Record record =
        random_record(random, round % 2 == 0 ? Numbering::net : Numbering::standard);
    const std::string text = write_record(record, record.numbering);
    const Reading reading = read_file_contents(text);
    ASSERT_EQ(reading.games.size(), 1U) << text;
    Record read = reading.games[0].record;
    read.setup = Board(read.size, read.setup).stones();
    ASSERT_EQ(read, record) << text;
  }
}

TEST(Reading, ALongTableIsNoDiagram) {
  Record record{.numbering = Numbering::net};
  for (int index = 0; index < 38; ++index) {
    record.moves.push_back(
        {{index % 2 == 0 ? Colour::black : Colour::white, Point{index / 2, index % 2 * 9}}});
  }
  const Reading reading = read_file_contents(write_record(record, Numbering::net));
  EXPECT_EQ(reading.games.at(0).record.moves, record.moves);
  EXPECT_TRUE(reading.declined.empty());
}

TEST(Reading, ATablesColumnsGiveColoursAndSetNotesApart) {
  const std::string heading = "BLACK        WHITE      NOTES\n";
  EXPECT_EQ(moves_in(heading + "             1) 4-Q\n2) 4-D\n"), "WQ16 BD16 |");
  EXPECT_EQ(moves_in("BLACK\tWHITE\n\t1) 4-Q\n2) 4-D\n"), "WQ16 BD16 |");
  EXPECT_EQ(moves_in("WHITE   BLACK\n1) 4-Q  2) 4-D\n"), "WQ16 BD16 |");
  EXPECT_EQ(moves_in(heading + "1) 4-Q       2) 4-D\n3) 6-C                  4) 3-H is next\n"),
            "BQ16 WD16 BC14 |");
  EXPECT_EQ(moves_in(heading + "1) 4-Q       2) 4-D             solid\n"), "BQ16 WD16 |");
  EXPECT_EQ(moves_in(heading + "1) 4-Q (star)  2) 4-D\n"), "BQ16 WD16 |");
  for (const std::string stones : {"nine stones", "9 stone handicap", "9-stone handicap"}) {
    EXPECT_EQ(moves_in(heading + "1) " + stones + "  2) 3-F\n3) 6-C\n"), "WF17 BC14 |");
  }
}

TEST(Reading, TellsLabelsAndRanksFromPoints) {
  EXPECT_EQ(moves_in("B1 Q16\nW2 D4\nB3 Q3\n"), "BQ16 WD4 BQ3 |");
  EXPECT_EQ(moves_in("B3 C4\nB4 C5\nB5 C6\n"), "BB3 WC4 BB4 WC5 BB5 WC6 |");
  EXPECT_EQ(moves_in("1. 5d Kim\n2. 4d Lee\n3. 2d Smith\n4. 1k Jones\n"), "");
}

TEST(Reading, AListOfStonesIsReadWholeOrDeclined) {
  const Reading whole = read_file_contents("Black at: C3 C4\nWhite at: C2, D2 and E3\n");
  EXPECT_EQ(whole.positions.at(0).stones.white.size(), 3U);
  const Reading spoilt = read_file_contents("Black at: C3 C4\nWhite at: C2 D2 (marked)\n");
  EXPECT_TRUE(spoilt.positions.empty());
  EXPECT_TRUE(spoilt.declined.at(0).starts_with("line 2: a list of stones"));
}

TEST(Reading, ReadsOnPastAWrongNumberOnlyWhereThereIsNoDoubt) {
  EXPECT_EQ(moves_in("1. Q16\n2. D4\n2. Q4\n4. D16\n"), "BQ16 WD4 BQ4 WD16 |");
  EXPECT_EQ(moves_in("1) 4-Q 2) 16-D\n1) 16-Q 4) 4-D\n"), "BQ16 WD4 BQ4 WD16 |");
  EXPECT_EQ(moves_in("1. Q16\n2. D4\n2. Q4\n3. D16\n"), "");
  EXPECT_EQ(moves_in("1. Q16\n2. D4\n2. C3 was the other idea\n3. Q4\n"), "BQ16 WD4 BQ4 |");
  const Reading gap = read_file_contents("1. Q16\n2. D4\n5. Q4\n6. D16\n");
  EXPECT_EQ(gap.games.at(0).record.moves.size(), 2U);
  EXPECT_EQ(gap.declined.at(0), "line 3: the moves from 5 on, since move 3 is missing");
}

TEST(Reading, ReportsAMistypedLastMove) {
  EXPECT_EQ(read_file_contents("1. Q16\n2. I4\n").declined.at(0),
            "line 2: move 2, which is no point");
  EXPECT_EQ(read_file_contents("BLACK WHITE\n1) 4-Q 2) 4-I\n").declined.at(0),
            "line 2: move 2, which is no point");
}

TEST(Reading, TakesTheSizeFromATitleWithAnyLineEnds) {
  EXPECT_EQ(moves_in("On a 13 x 13 board\r1) 1-A 2) 2-B\r"), "BA13 WB12 |");
}

TEST(Reading, DoesNotTakeHalfOfAListOfPairs) {
  const Reading reading = read_file_contents("1. Q16 D4\n2. Q4 D16\n3. C3 D3\n4. C4 C5\n");
  EXPECT_TRUE(reading.games.empty());
  EXPECT_EQ(reading.declined.size(), 1U);
}

TEST(Reading, FindsNoGameInLookAlikes) {
  for (const char* text :
       {"4k 2d 1d 9p\n", "1) H19 terminal\n2) C12 cable\n", "Q16\n", "A B C D\n"}) {
    EXPECT_EQ(moves_in(text), "") << text;
  }
}

TEST(Reading, KeepsSeveralRecordsAndTheirFactsApart) {
  const Reading reading = read_file_contents(
      "Our 9x9 game\nBlack: Ivo  White: Edda\n1. E5\n2. C3\nResult: W+R\n\n"
      "Size 13, handicap 2, komi 0\n1. G7\n2. resign\n");
  ASSERT_EQ(reading.games.size(), 2U);
  const Record& first = reading.games[0].record;
  EXPECT_EQ(first.size, square(9));
  EXPECT_EQ(first.players, (ByColour<std::string>{"Ivo", "Edda"}));
  EXPECT_EQ(first.result->text(), "W+R");
  const Record& second = reading.games[1].record;
  EXPECT_EQ(second.setup.black, fixed_handicap(square(13), 2));
  EXPECT_EQ(second.moves.at(0).move.colour, Colour::white);
  EXPECT_EQ(second.result->text(), "W+R");
}

TEST(Reading, TakesTheNumberingFromOptionThenDiagramThenSpelling) {
  const std::string board = "  A B C\n1 . . .\n2 . . .\n3 . . .\n";
  const auto numbering = [](const std::string& text, ReadingOptions options = {}) {
    return read_file_contents(text, options).games.at(0).record.numbering;
  };
  EXPECT_EQ(numbering("1. A1\n"), Numbering::standard);
  EXPECT_EQ(numbering("1) 1-A\n"), Numbering::net);
  EXPECT_EQ(numbering(board + "1. A1\n"), Numbering::net);
  EXPECT_EQ(numbering(board + "1) 1-A\n", {Numbering::standard}), Numbering::standard);
}

TEST(Reading, MarksAFragmentAndWarnsOfAKoThatIsNone) {
  EXPECT_TRUE(read_file_contents("66. F4\n67. F4\n").games.at(0).record.is_fragment);
  EXPECT_EQ(read_file_contents("1) 4-Q\n2) Ko --- Taken at 14-R.\n").warnings.at(0),
            "line 2: move 2 takes no ko");
}

TEST(Reading, LeavesOutIshiVariations) {
  EXPECT_EQ(moves_in("B 1 Q16\nW 2 D4\nVAR\nW 2 C3\nB 3 D4\nENDVAR\nCOM\nB 3 A1\nENDCOM\nB 3 Q4\n"),
            "BQ16 WD4 BQ4 |");
}

TEST(Reading, TakesOwnTextAndAttachmentsButNoQuote) {
  auto message = parse_message("From: a@example.org\nSubject: x\n\n> (;B[aa])\n> 1. Q16\nMine:\n");
  message->attachments.push_back({"a.sgf", "application/x-go-sgf", "(;KM[650];B[bb])"});
  const Reading reading = read_message_contents(*message);
  ASSERT_EQ(reading.games.size(), 1U);
  EXPECT_EQ(reading.games[0].record.moves.at(0).move.point, (Point{1, 1}));
  EXPECT_EQ(reading.warnings.at(0), "attachment \"a.sgf\", line 1: KM[650] is read as 6.5");
}

}  // namespace
}  // namespace goband
