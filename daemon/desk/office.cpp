#include "daemon/desk/office.h"

#include "daemon/desk/uptime.h"

namespace goband {
namespace {

bool is_read(const Config& config, const Venue& venue) {
  if (!venue.is_news()) return true;
  if (venue.link == built_in_link) {
    return config.newsserver && std::ranges::count(config.newsserver->groups, venue.newsgroup) > 0;
  }
  return std::ranges::any_of(config.news, [&](const NewsSettings& news) {
    return std::ranges::any_of(news.groups, [&](const Group& group) {
      return group.name == venue.newsgroup && group.mode != GroupMode::archive;
    });
  });
}

}  // namespace

std::vector<Scope> sources_of(const Venue& venue) {
  if (!venue.is_news()) return {Scope::mail()};
  return {Scope::mail(), Scope::newsgroup(venue.newsgroup)};
}

std::vector<Pause> StoredCircumstances::pauses(const Game& game, Time since) {
  std::vector<Scope> scopes = sources_of(venue_);
  scopes.push_back(Scope::daemon());
  scopes.push_back(Scope::game(game.number));
  for (const Colour colour : both_colours) {
    const bool is_awaited =
        game.proposal ? !game.proposal->accepted[colour] : game.to_play == colour;
    if (is_awaited && game.seats[colour]) scopes.push_back(Scope::vacation(*game.seats[colour]));
  }
  std::vector<Pause> all;
  for (const Scope& scope : scopes) {
    const auto some = pauses_of(office_.store, scope, since, now());
    all.insert(all.end(), some.begin(), some.end());
  }
  if (since < now()) {
    if (const auto outage = unrecorded_outage(office_.store, now())) all.push_back(*outage);
    if (!is_read(office_.config, venue_)) all.push_back({since, now()});
  }
  return all;
}

Estimate StoredCircumstances::estimate(const Board& board) {
  const auto key =
      fmt::format("count {}x{} {}", board.size().width, board.size().height, board.hash());
  return office_.slow_work.result(
      "counts", key, [board](const std::stop_token&) { return estimate_dead_stones(board); });
}

const Player& StoredCircumstances::player(PlayerId id) {
  if (!players_.contains(id)) players_[id] = load_player(office_.store, id);
  return players_[id];
}

}  // namespace goband
