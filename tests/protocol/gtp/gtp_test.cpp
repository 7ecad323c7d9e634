#include "protocol/gtp/gtp.h"

#include <gtest/gtest.h>

#include "tests/support/pictures.h"

namespace goband {
namespace {

using Lines = std::vector<std::string>;

Record game_of(const std::string& moves) {
  Record game{.size = square(5), .komi = {50}};
  for (const Move move : alternating(moves, game.size)) game.moves.push_back({move});
  return game;
}

TEST(Gtp, ResponsesMayArriveAByteAtATime) {
  std::string received;
  std::vector<GtpResponse> responses;
  for (const char byte : std::string("=\n\n\n= A1\r\nB2\r\n\r\n? illegal move\n\n")) {
    received += byte;
    if (const auto response = take_gtp_response(received).value()) responses.push_back(*response);
  }
  EXPECT_EQ(responses,
            (std::vector<GtpResponse>{{true, ""}, {true, "A1\nB2"}, {false, "illegal move"}}));
  EXPECT_EQ(received, "");
}

TEST(Gtp, NonsenseAndFloodsAreErrors) {
  const auto error = [](std::string received) { return take_gtp_response(received).error(); };
  EXPECT_EQ(error("\x1b[1mWelcome\nto Go"), "answered \"?[1mWelcome\", which is not GTP");
  EXPECT_EQ(error("= " + std::string(70000, 'x')), "sent an answer of more than 64 KiB");
  EXPECT_EQ(error(std::string(70000, '\n')), "sent an answer of more than 64 KiB");
}

TEST(Gtp, ReadsMoves) {
  EXPECT_EQ(parse_gtp_move("j1", square(9)), (EngineMove{Point{8, 8}}));
  EXPECT_EQ(parse_gtp_move("PASS", square(9)), EngineMove{});
  EXPECT_EQ(parse_gtp_move("resign", square(9)), EngineMove{.resigns = true});
  for (const char* text : {"", "K1", "A10", "A0", "I3", "3-C", "C3 D4"}) {
    EXPECT_EQ(parse_gtp_move(text, square(9)), std::nullopt) << text;
  }
}

TEST(Gtp, SetsUpAGameInStandardNumberingWhateverItsOwn) {
  Record game = game_of("A1 pass");
  game.numbering = Numbering::net;
  game.setup.black = {{1, 1}};
  EXPECT_EQ(gtp_setup(game).value(), (Lines{"boardsize 5", "clear_board", "komi 0.5",
                                            "play black B4", "play black A1", "play white pass"}));
}

TEST(Gtp, NeverSendsASuicide) {
  Record game = game_of("A1 A2 pass B2 pass C1 B1 E5");
  EXPECT_EQ(gtp_setup(game).error(), "the game cannot be replayed");
  game.rules = *rules_named("new-zealand");
  EXPECT_EQ(gtp_setup(game).value(),
            (Lines{"boardsize 5", "clear_board", "komi 0.5", "play white A2", "play white B2",
                   "play white C1", "play white E5"}));
}

}  // namespace
}  // namespace goband
