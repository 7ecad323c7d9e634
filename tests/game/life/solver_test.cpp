#include "game/life/solver.h"

#include <gtest/gtest.h>

#include "game/life/lines.h"
#include "tests/game/life/positions.h"

namespace goband {
namespace {

using enum Colour;
using enum Fate;
using Rows = std::vector<std::string>;

// The stars of the picture are all the right first moves.
void expect_solution(const Rows& rows, Colour to_play, Fate fate) {
  const LifeProblem problem = corner_problem(rows, to_play);
  const Solution solution = Solver().solve(problem);
  EXPECT_EQ(name_of(solution.verdict.fate), name_of(fate)) << problem.board;
  EXPECT_EQ(solution.moves, starred(rows)) << problem.board;
  EXPECT_TRUE(solution.is_complete) << problem.board;
}

void expect_settled(const Rows& rows, Fate fate) {
  for (const Colour colour : both_colours) expect_solution(rows, colour, fate);
}

Fate fate_of(const LifeProblem& problem) { return Solver().verdict(problem).fate; }

struct Shape {
  Rows rows;  // * is the vital point
  Fate attacker_first;
  Fate defender_first;
};

void expect_shape(const Shape& shape, Point origin) {
  for (const Colour to_play : both_colours) {
    const LifeProblem problem = eye_space(shape.rows, origin, to_play);
    SCOPED_TRACE(testing::Message() << name_of(to_play) << " first" << problem.board);
    const Solution solution = Solver().solve(problem);
    EXPECT_EQ(solution.verdict.fate,
              to_play == black ? shape.attacker_first : shape.defender_first);
    EXPECT_TRUE(solution.verdict.region.is_enclosed());
    std::vector<Point> vital = starred(shape.rows);
    for (Point& point : vital) point = {point.column + origin.column, point.row + origin.row};
    // The defender of a larger space may have other ways to live as well.
    if (to_play == white && !vital.empty()) {
      EXPECT_TRUE(std::ranges::includes(solution.moves, vital));
    } else {
      EXPECT_EQ(solution.moves, vital);
    }
  }
}

constexpr Point centre = {7, 7};
constexpr Point side = {7, 0};
constexpr Point corner = {0, 0};

TEST(Solver, KnowsTheEyeShapesThatAreTheSameEverywhere) {
  const Shape shapes[] = {
      {{"."}, dies, dies},
      {{".."}, dies, dies},
      {{".*."}, dies, lives},
      {{"*.", ".-"}, dies, lives},
      {{"..", ".."}, dies, dies},
      {{"...."}, lives, lives},
      {{".*.", "-.-"}, dies, lives},
      {{"...", "--."}, lives, lives},
      {{"....."}, lives, lives},
      {{".*.", "..-"}, dies, lives},
      {{"-.-", ".*.", "-.-"}, dies, lives},
      {{"..-", ".*.", "-.-"}, dies, lives},
      {{"......"}, lives, lives},
  };
  for (const Shape& shape : shapes) {
    for (const Point origin : {centre, side, corner}) expect_shape(shape, origin);
  }
}

TEST(Solver, KnowsTheEyeShapesThatLiveAwayFromTheCorner) {
  for (const Rows& rows : {Rows{"...", ".--"}, Rows{"..-", "-.."}, Rows{"...", "..."},
                           Rows{"....", "-.--"}, Rows{"...", ".-."}, Rows{"....", "..--"}}) {
    for (const Point origin : {centre, side}) expect_shape({rows, lives, lives}, origin);
  }
}

TEST(Solver, TheLGroupIsDead) {
  expect_settled({". . . . . .",  //
                  ". . . O X .",  //
                  ". O O @ X .",  //
                  ". X X X X ."},
                 dies);
}

TEST(Solver, TheRectangularSixInTheCornerDiesWithNoOutsideLiberty) {
  expect_solution({". . . O X",  //
                   ". * . O X",  //
                   "O O O @ X",  //
                   "X X X X X"},
                  black, dies);
}

TEST(Solver, TheRectangularSixIsAKoWithOneOutsideLibertyAndLivesWithTwo) {
  expect_solution({". * . O . X",  //
                   ". . . O X X",  //
                   "O O O @ X .",  //
                   "X X X X X ."},
                  black, ko);
  expect_settled({". . . O . X",  //
                  ". . . O . X",  //
                  "O O O @ X X",  //
                  "X X X X X ."},
                 lives);
}

TEST(Solver, SekiLives) {
  expect_settled({"O . X X X . O X",  //
                  "O O O O O O @ X",  //
                  "X X X X X X X X"},
                 lives);
  expect_settled({"X O . X O .",  //
                  "X O . X O .",  //
                  "X @ O X O .",  //
                  "X X X O O .",  //
                  ". . X O . ."},
                 lives);
}

TEST(Solver, ADoubleKoSekiLivesThoughPlayCanRepeatForEver) {
  expect_settled({". O . O X . X . X O X",  //
                  "O O O X X X X X O O X",  //
                  "X X @ O O O O O O X X",  //
                  ". X X X X X X X X X ."},
                 lives);
}

TEST(Solver, BentFourInTheCornerIsAKo) {
  const Rows rows = {"X X . O X",  //
                     "X O O O X",  //
                     ". O X X X",  //
                     "O @ X . .",  //
                     "X X X . ."};
  expect_settled(rows, ko);
  expect_shape({{".*.", ".--"}, ko, lives}, corner);
  Solver solver;
  EXPECT_TRUE(is_bent_four(solver, corner_problem(rows, black)));
  EXPECT_TRUE(is_bent_four(solver, corner_problem(rows, white)));
  EXPECT_TRUE(is_bent_four(solver, eye_space({"...", ".--"}, corner, black)));
  EXPECT_FALSE(is_bent_four(solver, eye_space({"...", ".--"}, corner, white)));
}

TEST(Solver, AKoThatCanNeverMakeAnEyeDoesNotSaveTheGroup) {
  expect_settled({". O . O X",  //
                  "O @ X X X",  //
                  "X X X . ."},
                 dies);
}

TEST(Solver, RespectsAKoBan) {
  // White has just taken at the corner. Black, who could have captured the target, must wait.
  LifeProblem problem = corner_problem({"@ . O . O . O",  //
                                        "X O O O O O O",  //
                                        "X X X X X X X"},
                                       black);
  EXPECT_EQ(fate_of(problem), dies);
  problem.ko_ban = Point{1, 0};
  EXPECT_EQ(Solver().solve(problem).verdict.fate, ko);
  EXPECT_FALSE(problem.after(Point{1, 0}));
}

TEST(Solver, AWallStoneShortOfLibertiesCanBeCaptured) {
  // Taking the three stones makes a second eye; if they connect there is none.
  const Rows rows = {". O X X X * X .",  //
                     "O O O O O O X .",  //
                     "X X X X X @ X .",  //
                     ". . . . X X X ."};
  expect_solution(rows, black, dies);
  const Solution solution = Solver().solve(corner_problem(rows, white));
  EXPECT_EQ(solution.verdict.fate, lives);
  EXPECT_EQ(solution.moves, starred(rows));
}

TEST(Solver, SaysWhichBoundaryItAssumed) {
  const LifeProblem problem = corner_problem({". . . O . .",  //
                                              "O O O @ X .",  //
                                              "X X X X X ."},
                                             black);
  const Solution solution = Solver().solve(problem);
  EXPECT_EQ(solution.verdict.fate, dies);
  EXPECT_EQ(solution.moves, (std::vector<Point>{{1, 0}}));
  EXPECT_FALSE(solution.verdict.region.gaps.empty());
  EXPECT_TRUE(std::ranges::binary_search(solution.verdict.region.wall, Point{4, 1}));
}

TEST(Solver, DoesNotCallAGroupDeadThatCanRunAway) {
  const LifeProblem problem = corner_problem({". O X",  //
                                              "O O X",  //
                                              "X @ X",  //
                                              "X . X"},
                                             white);
  EXPECT_EQ(Solver({300'000}).solve(problem).verdict.fate, unknown);
}

TEST(Solver, DeclinesWhatDoesNotFit) {
  Board board(square(19));
  for (int i = 0; i < 19; ++i) {
    board.set({i, 9}, white);
    board.set({9, i}, white);
  }
  const Verdict verdict = Solver().verdict(*life_problem(board, {9, 9}, black));
  EXPECT_EQ(verdict.fate, unknown);
  EXPECT_EQ(verdict.doubt, Doubt::too_large);
}

TEST(Solver, KeepsToItsBudgetAndStopsWhenAsked) {
  const LifeProblem problem = eye_space(Rows(5, "....."), corner, black);
  Solver solver({20'000});
  EXPECT_EQ(solver.solve(problem).verdict.doubt, Doubt::out_of_budget);
  EXPECT_LT(solver.nodes(), 20'100);

  const std::stop_source source;
  source.request_stop();
  Solver stopped({.stop = source.get_token()});
  EXPECT_EQ(stopped.solve(problem).verdict.fate, unknown);
  EXPECT_EQ(stopped.nodes(), 0);
}

}  // namespace
}  // namespace goband
