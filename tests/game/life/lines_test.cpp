#include "game/life/lines.h"

#include <gtest/gtest.h>

#include "game/life/target.h"
#include "tests/game/life/positions.h"

namespace goband {
namespace {

using enum Colour;

TEST(Lines, AWrongMoveIsRefutedAndARightOneEndsTheLine) {
  const LifeProblem problem = eye_space({"..."}, {0, 0}, black);
  Solver solver;
  EXPECT_FALSE(is_plainly_decided(solver, problem));
  const BestPlay refutation = best_play(solver, *problem.after(Point{2, 0}));
  EXPECT_EQ(refutation.fate, Fate::lives);
  EXPECT_EQ(refutation.move, (Point{1, 0}));
  EXPECT_TRUE(is_plainly_decided(solver, *problem.after(Point{1, 0})));
  EXPECT_EQ(principal_line(solver, problem), (std::vector<Move>{{black, Point{1, 0}}}));
}

TEST(Lines, TheLoserResistsWithAThreat) {
  const LifeProblem problem = eye_space({"...."}, {7, 7}, black);
  Solver solver;
  const BestPlay resistance = best_play(solver, problem);
  EXPECT_EQ(resistance.fate, Fate::lives);
  EXPECT_TRUE(resistance.move == (Point{8, 7}) || resistance.move == (Point{9, 7}));
  EXPECT_EQ(principal_line(solver, problem).size(), 2);
}

TEST(Lines, ALineForKoEndsWhenTheKoIsTaken) {
  LifeProblem problem = eye_space({"...", ".--"}, {0, 0}, black);
  Solver solver;
  for (const Move move : principal_line(solver, problem)) {
    EXPECT_FALSE(is_plainly_decided(solver, problem));
    problem = problem.after(move.point).value();
  }
  EXPECT_TRUE(problem.ko_ban);
  EXPECT_TRUE(is_plainly_decided(solver, problem));
}

TEST(Lines, NothingIsDecidedWithoutABudget) {
  Solver solver({0});
  const LifeProblem problem = eye_space({"..."}, {0, 0}, black);
  EXPECT_FALSE(is_plainly_decided(solver, problem));
  EXPECT_TRUE(principal_line(solver, problem).empty());
}

TEST(Target, IsTheGroupThatTheFirstMoveDecides) {
  const Board board = eye_space({"..."}, {0, 0}, black).board;
  for (const Colour colour : both_colours) {
    const TargetGuess guess = guess_target(board, colour, LifeGoal::unstated);
    EXPECT_TRUE(guess.is_clear);
    EXPECT_EQ(board.at(guess.target.value()), white);
    EXPECT_EQ(guess.goal, colour == black ? LifeGoal::kill : LifeGoal::live);
  }
  EXPECT_FALSE(guess_target(board, black, LifeGoal::live).target);
}

TEST(Target, IsUnclearBetweenTwoGroups) {
  Board board = eye_space({"..."}, {0, 0}, black).board;
  const Board second = eye_space({"..."}, {16, 18}, black).board;
  for (const Point point : second.points()) {
    if (second.at(point)) board.set(point, second.at(point));
  }
  const TargetGuess guess = guess_target(board, black, LifeGoal::kill);
  EXPECT_FALSE(guess.is_clear);
  EXPECT_EQ(guess.rivals.size(), 1);
}

TEST(Target, ASettledGroupIsClearOnlyIfTheGoalNamesItsColour) {
  const Board board = eye_space({"...."}, {0, 0}, black).board;
  EXPECT_TRUE(guess_target(board, black, LifeGoal::kill).is_clear);
  EXPECT_FALSE(guess_target(board, black, LifeGoal::unstated).is_clear);
}

}  // namespace
}  // namespace goband
