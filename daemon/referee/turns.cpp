#include "daemon/referee/turns.h"

#include <utility>

#include "daemon/referee/counting.h"
#include "daemon/referee/timers.h"
#include "daemon/replies/words.h"

namespace goband {
namespace {

std::string outcome_of_last_turn(const History& history) {
  const auto& [captured, sacrificed] = history.turns().back().removal;
  if (history.takes_ko(history.length() - 1)) return std::string(words::taking_the_ko);
  if (!captured.empty()) return fmt::format(words::taking, counted(captured.size(), "stone"));
  if (sacrificed.empty()) return "";
  return fmt::format(words::giving_up, counted(sacrificed.size(), "stone"));
}

}  // namespace

void play_turn(Sitting& sitting, const Turn& turn, Chosen chosen) {
  const Game& game = sitting.game;
  const auto [colour, point] = turn.move;
  const int number = game.next_move_number();
  const Clock clock = clock_after_move(game.terms.time, game.clocks[colour], time_spent(sitting));
  sitting.happen(event::Moved{turn, clock});
  sitting.ruling.has_moved = true;

  const std::string outcome = outcome_of_last_turn(game.history);
  if (!point) {
    sitting.announce(words::passed, sitting.player(colour), number);
  } else if (chosen == Chosen::in_advance) {
    sitting.announce(words::played_as_planned, sitting.player(colour), sitting.text_of(point),
                     number, outcome);
  } else {
    sitting.announce(words::played, sitting.player(colour), sitting.text_of(point), number,
                     outcome);
  }
  const int every = game.terms.boards_every;
  sitting.ruling.wants_board |= every > 0 && number % every == 0;

  if (game.both_have_passed()) {
    begin_count(sitting);
  } else if (game.terms.rules.repetition == Repetition::simple_ko &&
             game.history.appearances_since_pass() >= 3) {
    sitting.announce(words::third_appearance);
    sitting.happen(event::Finished{Result{Result::Kind::no_result}});
  }
}

void resign(Sitting& sitting, Colour colour) {
  sitting.announce(words::resigned, sitting.player(colour));
  sitting.happen(event::Finished{Result{Result::Kind::resignation, opponent(colour)}});
  sitting.ruling.has_moved = true;
}

std::string why_illegal(const Sitting& sitting, const Illegal& illegal, Colour mover) {
  const Game& game = sitting.game;
  switch (illegal.reason) {
    case Illegal::Reason::off_board:
      return fmt::format(words::off_board, game.terms.size.width, game.terms.size.height);
    case Illegal::Reason::occupied:
      return std::string(words::occupied);
    case Illegal::Reason::suicide:
      return std::string(words::suicide);
    case Illegal::Reason::ko:
      return fmt::format(words::ko, name_of(opponent(mover)), game.number_of(illegal.repeats));
    case Illegal::Reason::superko:
      return fmt::format(words::superko,
                         illegal.repeats == 0 ? std::string(words::first_position)
                                              : fmt::format(words::position_after_move,
                                                            game.number_of(illegal.repeats - 1)),
                         game.terms.rules.name);
  }
  std::unreachable();
}

}  // namespace goband
