#include "daemon/problems/answering.h"

#include "daemon/problems/showing.h"
#include "daemon/problems/variations.h"
#include "daemon/problems/vetting.h"
#include "daemon/problems/words.h"

namespace goband {
namespace {

namespace say = words::problem;
using enum Judgement::Outcome;

constexpr int most_listed = 20;

ProblemReader reader_of(const Errand& errand) {
  ProblemReader reader =
      load_reader(errand.office.store, errand.origin.sender.id, errand.problem->number);
  reader.line = errand.line.value_or(std::vector<Move>());
  return reader;
}

// A forger must not be able to spoil somebody's line, or give up for them.
void remember(const Errand& errand, const ProblemReader& reader) {
  if (!errand.is_unproven()) save_reader(errand.office.store, reader);
}

std::optional<Point> point_of(const WrittenMove& move, const Problem& problem) {
  if (move.kind == WrittenMove::Kind::pass) return std::nullopt;
  return move.point.on(problem.puzzle.board.size(), problem.numbering);
}

// How much of their line a reader keeps. They may go back by a move's number, or give it all again.
std::size_t moves_kept(const std::vector<Move>& line, const std::vector<WrittenMove>& written,
                       const Problem& problem) {
  if (const auto number = written[0].number; number >= 1 && number <= std::ssize(line)) {
    return static_cast<std::size_t>(*number - 1);
  }
  if (line.empty() || point_of(written[0], problem) != line[0].point) return line.size();
  LifeProblem position = problem.puzzle.start();
  for (const Move move : line) position = position.after(move.point).value();
  const bool repeats_reply = written.size() > 1 && point_of(written[1], problem) == line[1].point;
  return repeats_reply || !position.after(line[0].point) ? 0 : line.size();
}

struct Fault {
  std::string_view reason;
  std::string why;
};

Fault fault_of(const LifeProblem& position, Point point) {
  if (!position.board.size().contains(point)) return {"off-board", std::string(say::off_board)};
  if (position.board.at(point)) return {"occupied", std::string(say::occupied)};
  if (position.ko_ban == point) return {"ko", std::string(say::ko)};
  return {"suicide", std::string(say::suicide)};
}

std::expected<std::vector<Move>, Fault> extended(std::vector<Move> line,
                                                 const std::vector<WrittenMove>& written,
                                                 const Problem& problem) {
  LifeProblem position = problem.puzzle.start();
  for (const Move move : line) position = position.after(move.point).value();
  for (const WrittenMove& move : written) {
    const auto point = point_of(move, problem);
    const auto next = position.after(point);
    std::optional<Fault> fault;
    if (line.size() >= longest_answer) {
      fault = {"too-many-moves", fmt::format(say::too_long, longest_answer)};
    } else if (move.colour == opponent(position.to_play)) {
      fault = {"not-your-turn", fmt::format(say::other_colour, name_of(position.to_play))};
    } else if (!next) {
      fault = fault_of(position, *point);
    }
    if (fault) {
      fault->why =
          fmt::format(say::cannot_play, line.size() + 1, text_of(problem, point), fault->why);
      return std::unexpected(*fault);
    }
    line.push_back({position.to_play, point});
    position = *next;
  }
  return line;
}

Text veiled_if_public(const Errand& errand, Text text) {
  return errand.is_public() ? veiled(std::move(text)) : text;
}

// A line in progress shows that its first move was right.
Text line_text(const Errand& errand) {
  const Text text = position_after(*errand.problem, *errand.line);
  return errand.line->empty() ? text : veiled_if_public(errand, text);
}

}  // namespace

void show_problem(Errand& errand) {
  errand.line.reset();
  remember(errand, reader_of(errand));
  Text text = statement_of(*errand.problem);
  errand.answer(text += solvers_text(errand.office.store, *errand.problem));
}

void show_line(Errand& errand) {
  if (errand.line->empty()) return show_problem(errand);
  errand.answer(line_text(errand));
}

void show_solution(Errand& errand) {
  const Problem& problem = *errand.problem;
  const ProblemKey key = load_problem_key(errand.office.store, problem.number);
  errand.line->clear();
  ProblemReader reader = reader_of(errand);
  reader.has_given_up |= !key.solution.empty();
  remember(errand, reader);
  Text text = solvers_text(errand.office.store, problem);
  errand.answer(text += solution_text(problem, key, errand.is_public()));
}

void judge_answer(Errand& errand, const std::vector<WrittenMove>& written) {
  Office& office = errand.office;
  const Problem& problem = *errand.problem;
  std::vector<Move> kept = *errand.line;
  kept.resize(moves_kept(kept, written, problem));
  const auto moves = extended(kept, written, problem);
  if (!moves) return errand.refuse(moves.error().reason, moves.error().why, line_text(errand));
  if (!errand.may_search()) return;

  const ProblemKey key = load_problem_key(office.store, problem.number);
  const std::string question =
      fmt::format("answer {} {} {} {} {}", problem.number, task_of(problem),
                  std::hash<std::string>()(key.sgf), kept.size(), pack_line(*moves));
  const Judgement judgement = office.slow_work.result(
      solver_lane, question,
      [problem, key, moves = *moves, settled = kept.size()](const std::stop_token& stop) {
        const Variations variations = read_variations(key.sgf, problem).value_or(Variations{});
        return judge_line(problem.puzzle, variations.tree, moves, settled, {.stop = stop});
      });

  errand.line = judgement.outcome == goes_on ? judgement.line : std::vector<Move>();
  ProblemReader reader = reader_of(errand);
  Text text = verdict_text(problem, key, judgement);
  if (judgement.outcome == solved && !reader.solved) {
    if (reader.has_given_up || problem.setter == reader.player) {
      text.push_back(prose(std::string(say::not_listed)));
    } else if (errand.is_unproven()) {
      errand.hold();
      text.push_back(prose(std::string(say::confirm_solving)));
    } else {
      reader.solved = office.now;
    }
  }
  remember(errand, reader);
  if (judgement.outcome == solved) text += solvers_text(office.store, problem);
  // The headers are the same whatever the verdict, since they cannot be put in ROT13.
  errand.origin.has_changed = true;
  errand.answer(veiled_if_public(errand, std::move(text)));
}

void list_latest_problems(Errand& errand) {
  Store& store = errand.office.store;
  std::string table;
  for (const Problem& problem : list_problems(store, 0, most_listed)) {
    table += fmt::format("{:>6}  {}.{}\n", problem.number, title_of(problem),
                         problem.setter ? fmt::format(say::set_by, problem.setter_name) : "");
  }
  Text text = {prose(std::string(say::no_problems))};
  if (!table.empty()) {
    text = {prose(fmt::format(say::list_heading, counted(count_problems(store), "problem"))),
            fixed_lines(table)};
  }
  text.push_back(prose(std::string(say::list_closing)));
  errand.answer(text);
}

}  // namespace goband
