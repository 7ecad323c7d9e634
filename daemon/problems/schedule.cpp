#include "daemon/problems/schedule.h"

#include "daemon/desk/correspondence.h"
#include "daemon/problems/showing.h"
#include "daemon/problems/words.h"
#include "protocol/notation/time_text.h"
#include "store/problem_readers.h"
#include "store/problem_schedules.h"

namespace goband {
namespace {

// The problem itself, or else a follow-up to it.
std::optional<MessageId> post(Office& office, const ProblemPosting& posting, const Problem& problem,
                              Text text) {
  const bool is_follow_up = !posting.message_id.empty();
  Origin origin{.proof = Proof::proven, .door = {posting.link, posting.newsgroup}};
  if (is_follow_up) origin.references = {{posting.message_id}};
  text.insert(text.begin(), heading_of(problem));
  const auto cause =
      fmt::format("problem {} {} {}", problem.number, posting.newsgroup, is_follow_up);
  auto id = Correspondence(office, cause)
                .answer(origin, {.answer = std::move(text)},
                        (is_follow_up ? "Re: " : "") + subject_of(problem));
  if (id) add_problem_post(office.store, {id->text, problem.number});
  return id;
}

void post_solution(Office& office, ProblemPosting posting) {
  const Problem problem = load_problem(office.store, posting.problem).value();
  Text text = solvers_text(office.store, problem);
  text += solution_text(problem, load_problem_key(office.store, problem.number), true);
  if (!post(office, posting, problem, text)) return;
  posting.solution_due.reset();
  save_posting(office.store, posting);
}

void post_next(Office& office, ProblemSchedule schedule) {
  const auto number = next_problem_for(office.store, schedule.newsgroup);
  if (!number) return;
  const Problem problem = load_problem(office.store, *number).value();
  ProblemPosting posting{.newsgroup = schedule.newsgroup,
                         .problem = *number,
                         .link = schedule.link,
                         .solution_due = office.now + schedule.solution_after};
  Text text = statement_of(problem);
  text.push_back(
      prose(fmt::format(words::problem::solution_follows, moment_text(*posting.solution_due))));
  const auto id = post(office, posting, problem, text);
  if (!id) return;
  posting.message_id = id->text;
  save_posting(office.store, posting);
  // It keeps to its hour of the day, unless it has fallen well behind.
  const bool is_on_time = office.now - schedule.due < schedule.every / 2;
  schedule.due = (is_on_time ? schedule.due : office.now) + schedule.every;
  save_schedule(office.store, schedule);
}

}  // namespace

void post_scheduled_problems(Office& office) {
  for (const ProblemPosting& posting : solutions_due(office.store, office.now)) {
    post_solution(office, posting);
  }
  for (const ProblemSchedule& schedule : load_schedules(office.store)) {
    if (schedule.due <= office.now) post_next(office, schedule);
  }
}

}  // namespace goband
