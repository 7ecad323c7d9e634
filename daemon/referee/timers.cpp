#include "daemon/referee/timers.h"

#include "daemon/referee/counting.h"
#include "daemon/replies/words.h"
#include "protocol/notation/time_text.h"

namespace goband {
namespace {

using std::chrono::days;

Time start_of(const Sitting& sitting) {
  return sitting.game.timer.started.value_or(sitting.circumstances.now());
}

Calendar calendar_of(const Sitting& sitting) {
  return {sitting.circumstances.pauses(sitting.game, start_of(sitting)),
          sitting.game.terms.time.weekends_off};
}

Duration limit_of(const Game& game) {
  return game.phase == Phase::counting ? count_wait
                                       : allowance(game.terms.time, game.clocks[game.to_play]);
}

// How much of the limit has gone when each reminder is due.
std::vector<Duration> reminder_times(const Game& game) {
  const Duration limit = limit_of(game);
  if (game.phase == Phase::counting) return {limit - days(2)};
  if (limit >= days(7)) return {limit - days(3), limit - days(1)};
  if (limit >= days(2)) return {limit - days(1)};
  if (limit >= std::chrono::minutes(1)) return {limit * 3 / 4};
  return {};
}

void end_game(Sitting& sitting) {
  const Game& game = sitting.game;
  if (game.phase == Phase::counting) {
    sitting.announce(words::count_stands);
    finish_by_count(sitting, game.referees_dead);
  } else {
    sitting.happen(event::Finished{Result{Result::Kind::time, opponent(game.to_play)}});
  }
}

}  // namespace

std::vector<Colour> timed_players(const Sitting& sitting) {
  const Game& game = sitting.game;
  std::vector<Colour> awaited;
  for (const Colour colour : both_colours) {
    const bool must_move = game.phase == Phase::playing && game.to_play == colour &&
                           game.terms.time.kind != TimeControl::Kind::none;
    const bool must_answer = game.proposal && !game.proposal->accepted[colour];
    // The wait for an engine to accept a count can only run out.
    if (must_answer || (must_move && !sitting.is_engine(colour))) awaited.push_back(colour);
  }
  return awaited;
}

Duration time_spent(const Sitting& sitting) {
  if (!sitting.game.timer.started) return {};
  return calendar_of(sitting).counted(start_of(sitting), sitting.circumstances.now());
}

std::optional<Time> deadline_of(const Sitting& sitting) {
  const Game& game = sitting.game;
  if (timed_players(sitting).empty()) return std::nullopt;
  if (game.timer.expired) return calendar_of(sitting).after(*game.timer.expired, provisional_time);
  return calendar_of(sitting).after(start_of(sitting), limit_of(game));
}

std::optional<Time> wake_time_of(const Sitting& sitting) {
  const Game& game = sitting.game;
  if (!game.timer.started || timed_players(sitting).empty()) return std::nullopt;
  const auto reminders = reminder_times(game);
  if (game.timer.expired || game.timer.reminders >= std::ssize(reminders)) {
    return deadline_of(sitting);
  }
  return calendar_of(sitting).after(start_of(sitting), reminders[game.timer.reminders]);
}

void run_timer(Sitting& sitting, Time read_until) {
  const Game& game = sitting.game;
  if (!game.timer.started || timed_players(sitting).empty()) return;
  const Time now = sitting.circumstances.now();
  if (game.timer.expired) {
    if (std::min(now, read_until) >= deadline_of(sitting)) end_game(sitting);
    return;
  }

  const Duration spent = time_spent(sitting);
  const auto reminders = static_cast<int>(
      std::ranges::count_if(reminder_times(game), [&](Duration due) { return due <= spent; }));
  const bool is_out = now >= deadline_of(sitting);
  if (is_out) {
    sitting.happen(event::TimerExpired{now});
  } else if (reminders > game.timer.reminders) {
    sitting.happen(event::Reminded{reminders});
  } else {
    return;
  }
  const std::string deadline = moment_text(*deadline_of(sitting));
  if (game.phase == Phase::counting) {
    is_out ? sitting.announce(words::count_expired, deadline)
           : sitting.announce(words::count_reminder, deadline);
  } else {
    is_out ? sitting.announce(words::time_expired, sitting.player(game.to_play), deadline)
           : sitting.announce(words::reminder, sitting.player(game.to_play), deadline);
  }
  sitting.ruling.wants_board = true;
}

}  // namespace goband
