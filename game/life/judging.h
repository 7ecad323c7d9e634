// Judges a reader's line, by the setter's variations first and by search outside them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "game/life/answer_tree.h"
#include "game/life/puzzle.h"

namespace goband {

constexpr std::size_t longest_answer = 100;  // in moves of both sides

struct Judgement {
  enum class Outcome : std::uint8_t { goes_on, solved, wrong, unknown };

  Outcome outcome = Outcome::unknown;
  // From the start: the moves that were judged, and then the resistance or the refutation.
  std::vector<Move> line{};
  std::size_t judged = 0;          // how many those are; a verdict of wrong is on the last
  std::optional<Move> replaced{};  // a reply that the reader gave, which tests nothing
  bool is_unlisted = false;        // the last move judged is not in the variations
  Fate fate = Fate::unknown;       // of the target, if search gave the verdict
  std::string comment{};           // the setter's, where the line ends
};

// The moves must be legal and alternate. The first `settled` of them have been judged before.
Judgement judge_line(const Puzzle& puzzle, const AnswerTree& tree, std::span<const Move> moves,
                     std::size_t settled, const SolverBudget& budget = {});

}  // namespace goband
