// The solver on enclosed spaces, and on the labelled corpus beside GNU Go's owl code.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstdio>
#include <ctime>

#include "protocol/notation/point_text.h"
#include "tests/game/life/labels.h"
#include "tests/game/life/positions.h"

namespace goband {
namespace {

// The fate and every right first move, with the attacker to play.
void enclosed(benchmark::State& state, const std::vector<std::string>& rows, Point origin) {
  const LifeProblem problem = eye_space(rows, origin, Colour::black);
  for (auto _ : state) {
    Solver solver;
    if (!solver.solve(problem).is_complete) state.SkipWithError("not solved");
    state.counters["nodes"] = static_cast<double>(solver.nodes());
  }
}
BENCHMARK_CAPTURE(enclosed, corner_3x4, {"....", "....", "...."}, {0, 0})
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(enclosed, side_2x6, {"......", "......"}, {7, 0})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(enclosed, centre_3x4, {"....", "....", "...."}, {7, 7})
    ->Unit(benchmark::kMillisecond);

std::vector<LabelledProblem> problems_or_skip(benchmark::State& state) {
  if (const auto folder = corpus("problems")) return labelled_problems(*folder);
  state.SkipWithError("GOBAND_CORPUS is not set");
  return {};
}

// Counts one answer, and prints it unless it is the marked one.
void tally(benchmark::State& state, const LabelledProblem& labelled, Fate fate,
           const std::vector<Point>& moves) {
  const auto is_right = [&](Point move) { return labelled.right.contains(move); };
  const auto is_wrong = [&](Point move) { return labelled.wrong.contains(move); };
  std::string outcome = "as_marked";
  if (!std::ranges::all_of(moves, is_right)) outcome = "unlisted_move";
  if (fate != labelled.fate() || moves.empty()) outcome = "wrong_fate";
  if (fate == labelled.fate() && std::ranges::any_of(moves, is_wrong)) outcome = "wrong_move";
  if (fate == Fate::unknown) outcome = "unknown";
  state.counters[outcome].value += 1;
  if (outcome == "as_marked") return;
  fmt::print(stderr, "{}: {}: {}", labelled.path.filename().string(), outcome, name_of(fate));
  for (const Point move : moves) {
    fmt::print(stderr, " {}", point_text(move, square(19), Numbering::standard));
  }
  fmt::print(stderr, "\n");
}

void corpus_goband(benchmark::State& state) {
  const auto problems = problems_or_skip(state);
  for (auto _ : state) {
    for (const LabelledProblem& labelled : problems) {
      const std::clock_t start = std::clock();
      const Solution solution = Solver().solve(labelled.problem);
      const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
      tally(state, labelled, solution.verdict.fate, solution.moves);
      state.counters["complete"].value += solution.is_complete ? 1 : 0;
      state.counters["slowest_s"] = std::max(state.counters["slowest_s"].value, seconds);
    }
  }
}
BENCHMARK(corpus_goband)->Iterations(1)->Unit(benchmark::kSecond);

// GNU Go's answer on the position before the first move, such as "=1 1 S1"; empty if it failed.
std::string ask_owl(const LabelledProblem& labelled) {
  const ScratchFolder scratch;
  std::filesystem::copy_file(labelled.path, scratch.path() / "problem.sgf");
  std::ofstream(scratch.path() / "orders")
      << "loadsgf problem.sgf 1\n1 owl_"
      << (labelled.problem.aim() == Fate::dies ? "attack " : "defend ") << labelled.target_name
      << "\n";
  const std::string command = fmt::format("cd '{}' && /usr/games/gnugo --mode gtp <orders >answers",
                                          scratch.path().string());
  if (std::system(command.c_str()) != 0) return "";
  const std::string answers = contents_of(scratch.path() / "answers");
  const auto answer = answers.find("=1 ");
  return answer == std::string::npos ? "" : answers.substr(answer);
}

void corpus_gnugo(benchmark::State& state) {
  const auto problems = problems_or_skip(state);
  for (auto _ : state) {
    for (const LabelledProblem& labelled : problems) {
      const std::string answer = ask_owl(labelled);
      const auto words = words_of(answer);
      if (words.size() < 2) return state.SkipWithError("GNU Go gave no answer");
      // Its codes: 0 fails, 1 succeeds, 2 and 3 are kos.
      Fate fate = words[1] == "1" ? labelled.problem.aim() : Fate::ko;
      if (words[1] == "0") fate = labelled.problem.worst();
      std::vector<Point> moves;
      if (words.size() > 2 && words[2] != "PASS")
        moves = vertices(std::string(words[2]), square(19));
      tally(state, labelled, fate, moves);
    }
  }
}
BENCHMARK(corpus_gnugo)->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();

}  // namespace
}  // namespace goband
