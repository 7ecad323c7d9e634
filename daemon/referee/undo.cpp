#include "daemon/referee/undo.h"

#include "daemon/replies/words.h"

namespace goband {
namespace {

std::string moves_from(const Game& game, int length) {
  const int first = game.number_of(length);
  const int last = game.next_move_number() - 1;
  return first == last ? fmt::format("move {}", first)
                       : fmt::format("moves {} and {}", first, last);
}

void take_back(Sitting& sitting, int length) {
  const Game& game = sitting.game;
  sitting.announce(words::taken_back, moves_from(game, length));
  sitting.happen(event::TakenBack{length, game.history.turns()[length].move.colour});
  sitting.ruling.wants_board = true;
}

}  // namespace

void ask_undo(Sitting& sitting, const Request& request, Colour seat) {
  const Game& game = sitting.game;
  if (game.phase == Phase::counting) return sitting.refuse("counting", words::how_to_dispute);
  int length = game.history.length() - 1;
  if (length >= 0 && game.seats[game.history.turns()[length].move.colour] != request.sender) {
    --length;
  }
  if (game.phase != Phase::playing || length < game.resumed_at) {
    return sitting.refuse("nothing-to-undo", words::nothing_to_undo);
  }
  if (request.stamp && request.stamp->progress - game.stones_placed < length) {
    return sitting.refuse("stale", words::stale, "undo");
  }
  const Colour other = opponent(seat);
  if (!game.seats[other] || game.is_relayed() || sitting.is_engine(other)) {
    return take_back(sitting, length);
  }
  sitting.happen(event::UndoAsked{seat, length});
  sitting.announce(words::undo_asked, sitting.player(seat), moves_from(game, length));
}

bool answer_undo(Sitting& sitting, const Request& request, Colour seat, Verb verb) {
  const auto pending = sitting.game.undo_request;
  if (!pending || (pending->colour == seat) != (verb == Verb::cancel)) return false;
  if (verb == Verb::cancel) {
    sitting.happen(event::UndoDropped{});
    sitting.announce(words::undo_cancelled, sitting.player(seat));
  } else if (request.stamp && request.stamp->revision < pending->revision) {
    sitting.refuse("stale", words::answers_nothing);
  } else if (verb == Verb::accept) {
    take_back(sitting, pending->length);
  } else {
    sitting.happen(event::UndoDropped{});
    sitting.announce(words::undo_declined, sitting.player(seat));
  }
  return true;
}

}  // namespace goband
