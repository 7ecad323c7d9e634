#include "daemon/desk/lists.h"

#include "daemon/desk/correspondence.h"
#include "daemon/referee/offers.h"
#include "daemon/referee/timers.h"
#include "daemon/replies/words.h"
#include "protocol/notation/time_text.h"
#include "store/ratings.h"

namespace goband {
namespace {

constexpr int longest_list = 100;

std::string state_for(const Sitting& sitting, PlayerId player) {
  const Game& game = sitting.game;
  if (game.phase != Phase::playing) return std::string(name_of(game.phase));
  const bool is_theirs = game.seats[game.to_play] == player;
  const auto deadline = is_theirs ? deadline_of(sitting) : std::nullopt;
  return fmt::format("{} move {}{}", is_theirs ? "your" : "waiting for", game.next_move_number(),
                     deadline ? fmt::format(words::by_deadline, moment_text(*deadline)) : "");
}

std::string title_of(const Sitting& sitting) {
  return fmt::format(words::subject, sitting.game.number, sitting.name(Colour::black),
                     sitting.name(Colour::white));
}

}  // namespace

Text list_games(Office& office, PlayerId player, Door door) {
  Text text;
  for (const GameNumber number : unfinished_games_of(office.store, player, longest_list)) {
    const GameInHand hand(office, load_game(office.store, number).value());
    if (door == Door::news && hand.stored.game.terms.is_private) continue;
    text.push_back(
        prose(fmt::format("{}: {}.", title_of(hand.sitting), state_for(hand.sitting, player))));
  }
  text.insert(text.begin(), prose(std::string(text.empty() ? words::no_games : words::your_games)));
  return text;
}

Text list_offers(Office& office) {
  Text text;
  for (const GameNumber number : open_offers(office.store, longest_list)) {
    const GameInHand hand(office, load_game(office.store, number).value());
    const auto& [game, venue] = hand.stored;
    text.push_back(prose(fmt::format("{}, {}{}: {}.", title_of(hand.sitting),
                                     venue.is_news() ? "in " : "by mail", venue.newsgroup,
                                     describe(game.terms))));
  }
  text.insert(text.begin(),
              prose(std::string(text.empty() ? words::no_offers : words::open_offers)));
  return text;
}

Text list_ratings(Store& store, PlayerId asker) {
  std::vector<RatedPlayer> players = best_rated(store, longest_list);
  const RatedPlayer own = rating_of(store, asker);
  if (own.games > 0 && std::ranges::count(players, asker, &RatedPlayer::player) == 0) {
    players.push_back(own);
  }
  if (players.empty()) return {prose(std::string(words::no_ratings))};
  std::string table = "Rating  Rank  Games  Player\n";
  for (const auto& [player, rating, games] : players) {
    table += fmt::format("{:6.0f}  {:<4}  {:5}  {}\n", rating.rating, rank_text(rating), games,
                         load_player(store, player).name);
  }
  return {fixed_lines(table)};
}

}  // namespace goband
