// The solver against a search with no cleverness: list every position that can be reached, on the
// ordinary Board, and work backwards from the captures. It has no lines, so repetition cannot
// mislead it.
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <unordered_map>

#include "tests/game/life/positions.h"

namespace goband {
namespace {

class Exhaustive {
 public:
  // `holder` has the ko threats. Stones outside the playground are safe.
  Exhaustive(const LifeProblem& start, const std::vector<Point>& playground, Colour holder) {
    number(start, ko_threats);
    for (std::size_t i = 0; i < states_.size(); ++i) {
      LifeProblem problem = states_[i].problem;
      const int threats = states_[i].threats;
      if (problem.is_captured()) continue;
      link(i, std::nullopt, *problem.after(std::nullopt), threats);
      const auto ban = std::exchange(problem.ko_ban, std::nullopt);
      for (const Point point : playground) {
        if (problem.board.at(point)) continue;
        if (point == ban && (problem.to_play != holder || threats == 0)) continue;
        if (const auto next = problem.after(point)) link(i, point, *next, threats - (point == ban));
      }
    }
    work_backwards();
  }

  bool dies() const { return states_[0].dies; }
  bool dies_after(std::optional<Point> move) const { return states_[first_moves_.at(move)].dies; }

 private:
  struct State {
    LifeProblem problem;
    int threats = 0;
    std::vector<std::size_t> parents{};
    int hopes = 0;  // moves not yet known to end in capture
    bool dies = false;
  };

  std::size_t number(const LifeProblem& problem, int threats) {
    const Point ban = problem.ko_ban.value_or(Point{20, 20});
    const int rest = ((ban.row * 32 + ban.column) * 16 + threats) * 2 + int(problem.to_play);
    const auto [place, is_new] = numbers_.emplace(problem.board.hash() + rest, states_.size());
    if (is_new) states_.push_back({problem, threats});
    return place->second;
  }

  void link(std::size_t from, std::optional<Point> move, const LifeProblem& next, int threats) {
    const std::size_t to = number(next, threats);
    states_[to].parents.push_back(from);
    ++states_[from].hopes;
    if (from == 0) first_moves_[move] = to;
  }

  void work_backwards() {
    std::vector<std::size_t> dead;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      states_[i].dies = states_[i].problem.is_captured();
      if (states_[i].dies) dead.push_back(i);
    }
    for (std::size_t i = 0; i < dead.size(); ++i) {
      for (const std::size_t parent : states_[dead[i]].parents) {
        State& state = states_[parent];
        const bool is_defending = state.problem.to_play == state.problem.defender;
        if (state.dies || (is_defending && --state.hopes > 0)) continue;
        state.dies = true;
        dead.push_back(parent);
      }
    }
  }

  std::vector<State> states_;
  std::unordered_map<std::uint64_t, std::size_t> numbers_;
  std::map<std::optional<Point>, std::size_t> first_moves_;
};

// A board that is black but for two eyes, a white line, and a few random points on one side of it.
// Black stones cut into the white line here and there, which makes false eyes and kos.
std::optional<LifeProblem> random_problem(std::mt19937& random, std::vector<Point>& playground) {
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  Board board(Size{8, 8});
  for (const Point point : board.points()) board.set(point, Colour::black);
  for (const Point eye : {Point{7, 5}, Point{7, 7}}) board.set(eye, std::nullopt);

  playground = {{below(3), below(2) * below(3)}};
  for (const int wanted = 5 + below(3); std::ssize(playground) < wanted;) {
    const auto around = board.neighbours(playground[below(int(playground.size()))]);
    const Point next = around[below(int(around.size()))];
    if (next.column < 4 && next.row < 4 && std::ranges::count(playground, next) == 0) {
      playground.push_back(next);
    }
  }
  Point target;
  for (const Point point : board.points()) {
    if (std::ranges::count(playground, point) > 0) continue;
    const bool is_near = std::ranges::any_of(playground, [&](Point inner) {
      return std::abs(inner.column - point.column) <= 1 && std::abs(inner.row - point.row) <= 1;
    });
    if (is_near && below(12) != 0) board.set(target = point, Colour::white);
  }
  for (const Point point : playground) {
    const int dice = below(10);
    board.set(point, dice < 6 ? std::nullopt : std::optional(both_colours[dice == 9]));
  }
  // Whatever is neither the target nor the wall can be captured and played on.
  playground = board.points();
  for (const Point stone : {target, Point{6, 6}}) {
    for (const Point point : board.chain(stone)) std::erase(playground, point);
  }
  std::erase_if(playground, [](Point point) { return point.column == 7; });
  const Chains chains(board);
  const bool is_legal = std::ranges::none_of(
      chains.all(), [](const Chain& chain) { return chain.liberties.empty(); });
  if (!is_legal || playground.size() > 7 || board.at(target) != Colour::white) return std::nullopt;
  return life_problem(board, target, both_colours[below(2)]);
}

Fate fate_from(bool dies_despite_threats, bool dies_to_threats) {
  if (dies_despite_threats) return Fate::dies;
  return dies_to_threats ? Fate::ko : Fate::lives;
}

TEST(Solver, AgreesWithAnExhaustiveSearch) {
  std::mt19937 random(1983);
  std::map<Fate, int> fates;
  for (int done = 0; done < 80;) {
    std::vector<Point> playground;
    const auto problem = random_problem(random, playground);
    if (!problem) continue;
    ++done;
    const Exhaustive hard(*problem, playground, Colour::white);
    const Exhaustive easy(*problem, playground, Colour::black);
    const Fate fate = fate_from(hard.dies(), easy.dies());
    const auto keeps_fate = [&](std::optional<Point> move) {
      return problem->after(move) &&
             fate_from(hard.dies_after(move), easy.dies_after(move)) == fate;
    };
    std::vector<Point> moves;
    if (!keeps_fate(std::nullopt))
      std::ranges::copy_if(playground, back_inserter(moves), keeps_fate);
    std::ranges::sort(moves);

    const Solution solution = Solver().solve(*problem);
    SCOPED_TRACE(testing::Message() << name_of(problem->to_play) << " to play, target "
                                    << problem->target << problem->board);
    ASSERT_EQ(name_of(solution.verdict.fate), name_of(fate));
    ASSERT_EQ(solution.moves, moves);
    ++fates[fate];
  }
  for (const Fate fate : {Fate::lives, Fate::dies, Fate::ko}) EXPECT_GE(fates[fate], 3);
}

}  // namespace
}  // namespace goband
