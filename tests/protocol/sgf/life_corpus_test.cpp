// The solver on published problems. It stands here because it needs the SGF reader.
#include <gtest/gtest.h>

#include "tests/game/life/labels.h"

namespace goband {
namespace {

constexpr std::int64_t quick_budget = 150'000;

TEST(LifeCorpus, TheSolverCallsNoWrongMoveRight) {
  const auto folder = corpus("problems");
  if (!folder) GTEST_SKIP() << "GOBAND_CORPUS is not set";
  int decided = 0;
  for (const LabelledProblem& labelled : labelled_problems(*folder)) {
    SCOPED_TRACE(labelled.path.filename());
    const Solution solution = Solver({quick_budget}).solve(labelled.problem);
    if (solution.verdict.fate == Fate::unknown) continue;
    ++decided;
    EXPECT_EQ(name_of(solution.verdict.fate), name_of(labelled.fate()));
    EXPECT_FALSE(solution.moves.empty());
    for (const Point move : solution.moves) EXPECT_FALSE(labelled.wrong.contains(move)) << move;
    EXPECT_TRUE(!solution.is_complete || std::ranges::includes(solution.moves, labelled.right));
  }
  EXPECT_GE(decided, 45);
}

TEST(LifeCorpus, AClearGuessAtTheTargetHasTheLabelledColour) {
  const auto folder = corpus("problems");
  if (!folder) GTEST_SKIP() << "GOBAND_CORPUS is not set";
  int clear = 0;
  for (const LabelledProblem& labelled : labelled_problems(*folder)) {
    const Board& board = labelled.problem.board;
    const auto guess = guess_target(board, Colour::black, LifeGoal::unstated, {quick_budget});
    if (!guess.is_clear) continue;
    ++clear;
    EXPECT_EQ(board.at(guess.target.value()), labelled.problem.defender) << labelled.path;
  }
  EXPECT_GE(clear, 40);
}

}  // namespace
}  // namespace goband
