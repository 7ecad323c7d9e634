#include "game/life/solver.h"

#include <algorithm>
#include <utility>

namespace goband {
namespace {

constexpr int first_move_margin = 3;
constexpr int most_empty_points = 48;  // no budget would be enough for more
constexpr std::int64_t survey_cost = 2'000;

struct Stage {
  int margin;
  Gaps gaps;
};

// Life counts only if proven with the gaps shut, and death only if proven with them open.
constexpr Stage stages[] = {{1, Gaps::shut}, {1, Gaps::open}, {2, Gaps::open}, {2, Gaps::shut},
                            {3, Gaps::open}, {3, Gaps::shut}, {4, Gaps::open}, {4, Gaps::shut},
                            {5, Gaps::open}, {5, Gaps::shut}, {6, Gaps::open}};

std::optional<Arena> arena_for(const LifeProblem& problem, const Region& region, Gaps gaps) {
  const auto is_empty = [&](Point point) { return !problem.board.at(point); };
  if (std::ranges::count_if(region.points, is_empty) > most_empty_points) return std::nullopt;
  return Arena::of(problem, region, gaps);
}

}  // namespace

std::vector<Point> moves_near(const LifeProblem& problem, int margin) {
  if (problem.is_captured()) return {};
  auto points = region_around(problem, Chains(problem.board), margin).points;
  std::erase_if(points, [&](Point point) { return !problem.after(point); });
  return points;
}

Finding Solver::can_get(const LifeProblem& problem, Colour colour, Fate fate,
                        std::optional<std::int64_t> allowance) {
  const Role role = colour == problem.defender ? Role::defender : Role::attacker;
  if (problem.is_captured()) return {role == Role::attacker};
  if (is_spent()) return {.doubt = Doubt::out_of_budget};
  survey_nodes_ += survey_cost;
  const Chains chains(problem.board);
  if (chains.at(problem.target).is_pass_alive) return {role == Role::defender};

  // A ko is had by winning with the threats; anything better, by winning against them.
  const Role holder = fate == Fate::ko ? role : other(role);
  const int threats = holder == Role::attacker ? ko_threats : -ko_threats;
  const auto left = budget_.nodes - nodes();
  const auto node_limit = search_.nodes() + std::min(left, allowance.value_or(left));
  Finding finding{.doubt = Doubt::too_large};
  for (const auto [margin, gaps] : stages) {
    const Region region = region_around(problem, chains, margin);
    const auto arena = arena_for(problem, region, gaps);
    if (!arena) break;
    const Fight fight = arena->start(threats);
    const auto winner = search_.winner(*arena, fight, node_limit);
    if (!winner) return {.doubt = Doubt::out_of_budget, .margin = margin};
    const Role handicapped = gaps == Gaps::shut ? Role::defender : Role::attacker;
    if (winner == handicapped || region.is_enclosed()) {
      return {winner == role, Doubt::none, margin, search_.work_on(*arena, fight)};
    }
    finding = {.doubt = Doubt::not_enclosed, .margin = margin};
  }
  return finding;
}

Verdict Solver::verdict(const LifeProblem& problem) {
  if (problem.is_captured()) return {Fate::dies};
  Finding finding = can_get(problem, problem.to_play, problem.aim());
  int margin = finding.margin;
  Fate fate = problem.aim();
  if (finding.holds != true) {
    // Even if the mover's aim stays in doubt, the opponent may be proven to win outright.
    const Finding ko = can_get(problem, problem.to_play, Fate::ko);
    margin = std::max(margin, ko.margin);
    fate = ko.holds == false ? problem.worst() : Fate::ko;
    if (finding.holds || ko.holds == false) finding = ko;
  }
  return {finding.holds ? fate : Fate::unknown, finding.doubt,
          region_around(problem, Chains(problem.board), margin)};
}

// First moves are tried in rounds with a growing allowance, so that one hard move starves no other.
struct Solver::Sieve {
  std::vector<std::optional<Point>> undecided{};
  std::vector<std::pair<std::int64_t, Point>> good{};  // with the work of proving each
  bool pass_is_good = false;
  bool some_turn_on_the_outside = false;
  std::int64_t allowance = 10'000;
};

void Solver::sift(const LifeProblem& problem, Fate fate, Sieve& sieve) {
  for (const auto move : std::exchange(sieve.undecided, {})) {
    const Finding finding = can_get(*problem.after(move), problem.to_play, fate, sieve.allowance);
    if (finding.doubt == Doubt::out_of_budget) {
      sieve.undecided.push_back(move);
    } else if (!finding.holds) {
      sieve.some_turn_on_the_outside = true;
    } else if (*finding.holds && move) {
      sieve.good.emplace_back(finding.work, *move);
    } else if (*finding.holds) {
      sieve.pass_is_good = true;
      return;
    }
  }
  sieve.allowance = std::min(3 * sieve.allowance, budget_.nodes);
}

std::optional<Point> Solver::move_for(const LifeProblem& problem, Fate fate) {
  const auto moves = moves_near(problem, first_move_margin);
  Sieve sieve{{moves.begin(), moves.end()}};
  while (sieve.good.empty() && !sieve.undecided.empty() && !is_spent()) sift(problem, fate, sieve);
  if (sieve.good.empty()) return std::nullopt;
  return std::ranges::min(sieve.good).second;
}

Solution Solver::solve(const LifeProblem& problem) {
  Solution solution{verdict(problem)};
  const Fate fate = solution.verdict.fate;
  if (fate == Fate::unknown) return solution;
  if (problem.is_captured() || fate == problem.worst()) return {solution.verdict, {}, true};

  Sieve sieve{{std::nullopt}};
  for (const Point point : moves_near(problem, first_move_margin)) {
    sieve.undecided.emplace_back(point);
  }
  while (!sieve.undecided.empty() && !is_spent()) sift(problem, fate, sieve);
  if (sieve.pass_is_good) return {solution.verdict, {}, true};

  for (const auto& [work, point] : sieve.good) solution.moves.push_back(point);
  std::ranges::sort(solution.moves);
  if (solution.moves.empty() && !(fate == Fate::ko && problem.ko_ban)) {
    // To name no move would say that moving first changes nothing, which is not proven.
    solution.verdict.fate = Fate::unknown;
    solution.verdict.doubt = sieve.undecided.empty() ? Doubt::not_enclosed : Doubt::out_of_budget;
  } else {
    solution.is_complete = sieve.undecided.empty() && !sieve.some_turn_on_the_outside;
  }
  return solution;
}

}  // namespace goband
