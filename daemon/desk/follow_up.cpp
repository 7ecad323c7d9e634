#include "daemon/desk/follow_up.h"

#include "daemon/archive/filing.h"
#include "daemon/archive/formation_replies.h"
#include "daemon/replies/words.h"
#include "store/ratings.h"

namespace goband {
namespace {

void rate(Store& store, Sitting& sitting) {
  const Game& game = sitting.game;
  const Terms& terms = game.terms;
  take_back_ratings(store, game.number);
  if (!game.result || game.result->kind == Result::Kind::no_result) return;
  if (!game.seats.black || !game.seats.white || game.is_relayed()) return;

  const ByColour<Rating> after = rate_game(
      {rating_of(store, *game.seats.black).rating, rating_of(store, *game.seats.white).rating},
      *game.result, terms.size, terms.handicap, terms.komi, terms.rules);
  for (const Colour colour : both_colours) {
    change_rating(store, game.number, *game.seats[colour], after[colour]);
  }
  sitting.announce(words::new_ratings, sitting.name(Colour::black), rank_text(after.black),
                   after.black.rating, sitting.name(Colour::white), rank_text(after.white),
                   after.white.rating);
}

}  // namespace

void follow_up(Store& store, Sitting& sitting) {
  name_new_formations(store, sitting);
  const bool touches_result = std::ranges::any_of(sitting.ruling.events, [](const Event& event) {
    return std::holds_alternative<event::Finished>(event) ||
           std::holds_alternative<event::TakenBack>(event);
  });
  if (!touches_result) return;
  reindex_game(store, sitting.game);
  if (sitting.game.terms.is_rated) rate(store, sitting);
}

}  // namespace goband
