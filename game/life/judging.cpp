#include "game/life/judging.h"

#include "game/life/lines.h"

namespace goband {
namespace {

using enum Judgement::Outcome;

class Judge {
 public:
  Judge(const Puzzle& puzzle, const AnswerTree& tree, const SolverBudget& budget)
      : puzzle_(puzzle), tree_(tree), budget_(budget), solver_(budget), position_(puzzle.start()) {
    if (!tree.empty()) node_ = AnswerTree::root;
  }

  Judgement run(std::span<const Move> moves, std::size_t settled) {
    for (const Move move : moves.first(settled)) play(move);
    result_.judged = settled;
    result_.outcome = outcome_of(moves.subspan(settled));
    if (node_) result_.comment = tree_.at(*node_).comment;
    return std::move(result_);
  }

 private:
  bool is_readers_turn() const { return position_.to_play == puzzle_.to_play; }

  void play(Move move) {
    // A reply to which the setter shows no right answer is as good as unlisted.
    const bool must_lead_right = !is_readers_turn() && node_ && tree_.at(*node_).leads_right;
    if (node_) node_ = tree_.child(*node_, move);
    if (node_ && must_lead_right && !tree_.at(*node_).leads_right) node_.reset();
    position_ = position_.after(move.point).value();
    result_.line.push_back(move);
  }

  Judgement::Outcome outcome_of(std::span<const Move> moves) {
    for (const Move move : moves) {
      const bool is_readers = is_readers_turn();
      if (!is_readers && !is_resistance(move)) {
        result_.replaced = move;
        break;
      }
      play(move);
      ++result_.judged;
      if (node_ && tree_.ends_right(*node_)) return solved;
      if (!is_readers) continue;
      if (const auto outcome = node_ ? by_variations() : by_search(); outcome != goes_on) {
        return outcome;
      }
    }
    if (!is_readers_turn() && !resist()) return solved;
    if (node_) return tree_.ends_right(*node_) ? solved : goes_on;
    return is_over() ? solved : goes_on;
  }

  // Otherwise a reader could solve any problem by answering for the other side with passes.
  bool is_resistance(Move move) {
    const auto listed = node_ ? tree_.child(*node_, move) : std::nullopt;
    if (listed && tree_.at(*listed).leads_right) return true;
    if (!puzzle_.target || !move.point) return false;
    const LifeProblem ignored = position_.after(move.point).value().after(std::nullopt).value();
    const Fate wanted = puzzle_.accepts_ko ? Fate::ko : ignored.worst();
    return solver_.can_get(ignored, puzzle_.to_play, wanted).holds == false;
  }

  // False if there is nothing left to try.
  bool resist() {
    if (node_) {
      play(tree_.at(tree_.first_right_child(*node_).value()).move);
      return true;
    }
    if (is_over()) return false;
    const auto move = best_play(solver_, position_).move;
    if (move) play({position_.to_play, move});
    return move.has_value();
  }

  bool is_over() { return position_.is_captured() || is_plainly_decided(solver_, position_); }

  Judgement::Outcome by_variations() {
    if (tree_.at(*node_).leads_right) return goes_on;
    if (tree_.at(*node_).children.empty() && puzzle_.target) {
      const std::string comment = tree_.at(*node_).comment;
      refute(puzzle_);
      result_.comment = comment;
    }
    while (node_ && !tree_.at(*node_).children.empty()) {
      play(tree_.at(tree_.at(*node_).children.front()).move);
    }
    return wrong;
  }

  Judgement::Outcome by_search() {
    result_.is_unlisted = !tree_.empty();
    if (!puzzle_.target) return by_guessed_fight();
    result_.fate = refute(puzzle_);
    if (result_.fate == Fate::unknown) return unknown;
    if (!puzzle_.is_met_by(result_.fate)) return wrong;
    return position_.is_captured() ? solved : goes_on;
  }

  // Returns the target's fate, and plays out the reason if that is not good enough.
  Fate refute(const Puzzle& puzzle) {
    LifeProblem fight = position_;
    fight.target = puzzle.target.value();
    fight.defender = puzzle.start().defender;
    const Fate fate = solver_.verdict(fight).fate;
    if (fate == Fate::unknown || puzzle.is_met_by(fate)) return fate;
    for (const Move move : principal_line(solver_, fight)) play(move);
    return fate;
  }

  // The setter may have meant something else by the problem, so a group that we have only guessed
  // at can illustrate a wrong move or cast doubt on it, but never make it right.
  Judgement::Outcome by_guessed_fight() {
    if (tree_.empty()) return unknown;
    const TargetGuess guess = guess_target(puzzle_.board, puzzle_.to_play, LifeGoal::unstated,
                                           {budget_.nodes / 4, budget_.stop});
    if (!guess.is_clear) return wrong;
    const Puzzle guessed{puzzle_.board, puzzle_.to_play, guess.goal, guess.target,
                         guess.goal == LifeGoal::ko};
    const LifeProblem after_key = guessed.start().after(tree_.solution().front().point).value();
    if (!guessed.is_met_by(solver_.verdict(after_key).fate)) return wrong;
    return guessed.is_met_by(refute(guessed)) ? unknown : wrong;
  }

  const Puzzle& puzzle_;
  const AnswerTree& tree_;
  SolverBudget budget_;
  Solver solver_;
  LifeProblem position_;
  std::optional<int> node_;  // none once the line has left the variations
  Judgement result_;
};

}  // namespace

Judgement judge_line(const Puzzle& puzzle, const AnswerTree& tree, std::span<const Move> moves,
                     std::size_t settled, const SolverBudget& budget) {
  return Judge(puzzle, tree, budget).run(moves, settled);
}

}  // namespace goband
