#include "daemon/referee/counting.h"

#include <set>

#include "daemon/replies/words.h"

namespace goband {
namespace {

// In a play-out each pass hands over a prisoner, and whoever is a turn short owes one more.
void add_pass_stones(const Game& game, ByColour<int>& prisoners) {
  const auto turns = std::span(game.history.turns()).subspan(game.resumed_at);
  for (const Turn& turn : turns) {
    if (!turn.move.point) ++prisoners[opponent(turn.move.colour)];
  }
  if (turns.size() % 2 == 1) ++prisoners[turns.back().move.colour];
}

void propose(Sitting& sitting, std::vector<Point> dead, std::optional<Colour> by) {
  const Game& game = sitting.game;
  std::ranges::sort(dead);
  sitting.happen(event::CountProposed{dead, by});
  sitting.ruling.wants_board = true;
  for (const Colour colour : both_colours) {
    if (!sitting.is_engine(colour)) continue;
    if (dead == game.referees_dead) {
      sitting.happen(event::CountAccepted{colour});
    } else {
      sitting.announce(words::engine_disagrees, sitting.name(colour));
    }
  }
}

}  // namespace

Count count_of(const Game& game, std::span<const Point> dead) {
  const Terms& terms = game.terms;
  ByColour<int> prisoners = game.history.prisoners();
  if (game.is_played_out() && terms.rules.counting == Counting::territory) {
    add_pass_stones(game, prisoners);
  }
  return count(game.history.board(), dead, {terms.rules, terms.komi, terms.handicap, prisoners});
}

void begin_count(Sitting& sitting) {
  const Game& game = sitting.game;
  if (game.is_played_out()) {
    sitting.announce(words::played_out);
    return finish_by_count(sitting, {});
  }
  Estimate estimate;
  if (game.terms.rules.counting != Counting::area_nothing_removed) {
    estimate = sitting.circumstances.estimate(game.history.board());
  }
  sitting.announce(words::count_proposed);
  if (!estimate.open_border.empty()) {
    estimate.open_border.resize(std::min<std::size_t>(estimate.open_border.size(), 6));
    sitting.announce(words::border_open, sitting.text_of(estimate.open_border));
  }
  propose(sitting, estimate.dead, std::nullopt);
}

void mark_stones(Sitting& sitting, Colour seat, const Order& order) {
  const Game& game = sitting.game;
  const Board& board = game.history.board();
  if (game.terms.rules.counting == Counting::area_nothing_removed) {
    return sitting.refuse("nothing-removed", words::nothing_removed, game.terms.rules.name);
  }
  const std::vector<Point> before = game.proposal.value().dead;
  std::set<Point> dead(before.begin(), before.end());
  std::vector<Point> named;
  for (const auto& written : order.points) {
    const Point point = sitting.point_of(written).value();
    if (!board.size().contains(point) || !board.at(point)) {
      return sitting.refuse("no-stone", words::no_stone, sitting.text_of(point));
    }
    named.push_back(point);
    for (const Point stone : board.chain(point)) {
      if (order.verb == Verb::dead) dead.insert(stone);
      if (order.verb == Verb::alive) dead.erase(stone);
    }
  }
  sitting.ruling.wants_board = true;
  if (std::ranges::equal(dead, before)) return sitting.answer(words::count_unchanged);
  sitting.announce(words::count_changed, sitting.player(seat), sitting.text_of(named),
                   order.verb == Verb::dead ? "dead" : "alive");
  propose(sitting, {dead.begin(), dead.end()}, seat);
}

void accept_count(Sitting& sitting, const Request& request, Colour seat) {
  const Game& game = sitting.game;
  const Proposal& proposal = game.proposal.value();
  // A message that answers nothing cannot show that its sender saw the opponent's changes.
  const bool is_seen = request.stamp ? request.stamp->revision >= proposal.revision
                                     : request.is_from_operator ||
                                           proposal.by.value_or(seat) == seat || game.is_relayed();
  if (!is_seen) return sitting.refuse("stale", words::count_is_newer);
  if (sitting.is_engine(opponent(seat)) && !proposal.accepted[opponent(seat)]) {
    return sitting.refuse("engine-disagrees", words::engine_disagrees,
                          sitting.name(opponent(seat)));
  }
  if (proposal.accepted[seat]) return sitting.answer(words::count_unchanged);

  sitting.happen(event::CountAccepted{seat});
  sitting.announce(words::count_accepted, sitting.player(seat));
  sitting.ruling.wants_board = true;
  if (proposal.accepted[opponent(seat)] || game.is_relayed()) {
    finish_by_count(sitting, proposal.dead);
  }
}

void resume(Sitting& sitting, Colour seat) {
  const Game& game = sitting.game;
  const bool by_territory = game.terms.rules.counting == Counting::territory;
  sitting.happen(event::Resumed{by_territory ? opponent(seat) : game.to_play});
  sitting.announce(words::resumed, sitting.player(seat));
  sitting.ruling.wants_board = true;
  if (!game.is_played_out()) return;
  sitting.announce(words::play_out);
  if (by_territory) sitting.ruling.announcement.back().text += words::pass_stones;
}

void finish_by_count(Sitting& sitting, const std::vector<Point>& dead) {
  sitting.happen(event::Finished{count_of(sitting.game, dead).result, dead});
}

}  // namespace goband
