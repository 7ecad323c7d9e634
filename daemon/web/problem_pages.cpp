#include "daemon/web/board_svg.h"
#include "daemon/web/pages.h"
#include "daemon/web/words.h"
#include "protocol/notation/point_text.h"
#include "protocol/notation/time_text.h"
#include "protocol/text.h"
#include "store/problems.h"

namespace goband::web {
namespace {

constexpr int problems_on_a_page = 24;

View problem_view(const Problem& problem, BoardLook look) {
  const Puzzle& puzzle = problem.puzzle;
  look.description = words::web::problem_board;
  look.top_left = problem.top_left;
  look.bottom_right = problem.bottom_right;
  return {{"number", problem.number},
          {"colour", lower(name_of(puzzle.to_play))},
          {"task",
           fmt::format(words::web::problem_task, name_of(puzzle.to_play), name_of(puzzle.goal))},
          {"target",
           puzzle.target ? point_text(puzzle.target, puzzle.board.size(), problem.numbering) : ""},
          {"question", trim(problem.question)},
          {"setter", problem.setter_name},
          {"date", date_text(problem.created)},
          {"board", board_svg({puzzle.board, problem.numbering}, look)}};
}

}  // namespace

Response problems_page(const Visit& visit) {
  Store& store = visit.office.store;
  const Pager pager(visit, problems_on_a_page);
  Views problems;
  for (const Problem& problem : list_problems(store, pager.skipped(), pager.size())) {
    problems.push_back(problem_view(problem, {}));
  }
  const bool has_more = count_problems(store) > pager.skipped() + pager.size();
  return visit.page("problems.html", "Problems",
                    {{"problems", problems}, {"pager", pager.view(has_more)}});
}

Response problem_page(const Visit& visit) {
  const auto problem = load_problem(visit.office.store, visit.number);
  if (!problem) throw Refusal{status::not_found, fmt::format(words::web::no_problem, visit.number)};
  Views solvers;
  for (const std::string& name : solvers_of(visit.office.store, visit.number)) {
    solvers.push_back({{"name", name}});
  }
  View view = problem_view(*problem, {.has_coordinates = true});
  view.add("solvers", solvers);
  return visit.page("problem.html", fmt::format("Problem {}", visit.number), std::move(view));
}

}  // namespace goband::web
