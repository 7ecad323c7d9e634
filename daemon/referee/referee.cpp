#include "daemon/referee/referee.h"

#include "daemon/referee/counting.h"
#include "daemon/referee/moves.h"
#include "daemon/referee/offers.h"
#include "daemon/referee/plans.h"
#include "daemon/referee/position.h"
#include "daemon/referee/turns.h"
#include "daemon/referee/undo.h"
#include "daemon/replies/words.h"

namespace goband {
namespace {

constexpr std::size_t longest_remark = 1000;

// `accept`, `decline` and `cancel` each answer whatever is pending.
void answer_pending(Sitting& sitting, const Request& request, const Order& order) {
  const Game& game = sitting.game;
  const auto seat = game.seat_of(request.sender);
  if (game.phase == Phase::offered && answer_offer(sitting, request, order.verb)) return;
  if (!seat) {
    sitting.refuse("no-seat", words::players_only, game.number, order.line);
  } else if (game.phase == Phase::counting && order.verb == Verb::accept) {
    accept_count(sitting, request, *seat);
  } else if (game.phase == Phase::counting) {
    sitting.refuse("nothing-pending", words::how_to_dispute);
  } else if (!answer_undo(sitting, request, *seat, order.verb) &&
             !(order.verb == Verb::decline && decline_guest(sitting, *seat)) &&
             !(order.verb == Verb::cancel &&
               (cancel_plans(sitting, *seat) || call_off(sitting, *seat)))) {
    const auto* verb = order.verb == Verb::accept    ? "accept"
                       : order.verb == Verb::decline ? "decline"
                                                     : "cancel";
    sitting.refuse("nothing-pending", words::nothing_pending, verb, game.number);
  }
}

void obey(Sitting& sitting, const Request& request, const Order& order) {
  const Game& game = sitting.game;
  const auto seat = game.seat_of(request.sender);
  if (order.verb == Verb::accept || order.verb == Verb::decline || order.verb == Verb::cancel) {
    answer_pending(sitting, request, order);
  } else if (!seat) {
    sitting.refuse("no-seat", words::players_only, game.number, order.line);
  } else if (order.verb == Verb::undo) {
    ask_undo(sitting, request, *seat);
  } else if (game.phase != Phase::counting) {
    sitting.refuse("not-counting", words::not_counting, order.line);
  } else if (request.stamp && request.stamp->progress != game.stamp().progress) {
    sitting.refuse("stale", words::stale, order.line);
  } else if (order.verb == Verb::resume) {
    resume(sitting, *seat);
  } else {
    mark_stones(sitting, *seat, order);
  }
}

void add_remark(Sitting& sitting, const Request& request) {
  if (request.remark.empty() || sitting.ruling.announcement.empty()) return;
  const std::string remark = excerpt(request.remark, longest_remark);
  if (!request.forbids_archiving) sitting.happen(event::Remarked{request.sender, remark});
  if (!request.echoes_remark) return;
  sitting.announce(words::remark, sitting.circumstances.name_of_player(request.sender), remark);
}

void change_game(Sitting& sitting, Request request) {
  const Game& game = sitting.game;
  const Ruling& ruling = sitting.ruling;
  if (game.phase == Phase::finished) {
    return sitting.refuse("game-over", words::already_over, game.number);
  }
  if (request.stamp && game.was_undone(*request.stamp)) {
    const auto& lines = request.orders.lines;
    return sitting.refuse("undone", words::undone, lines.empty() ? "" : excerpt(lines.back(), 60));
  }
  // What a message itself does to the game cannot make its later orders stale.
  const auto step = [&](auto take_orders) {
    if (ruling.is_refused() || game.phase == Phase::finished) return;
    const Stamp before = game.stamp();
    take_orders();
    if (game.stamp() != before) request.stamp = game.stamp();
  };
  for (const Order& order : request.orders.others) {
    if (changes_a_game(order.verb) && order.verb != Verb::plan) {
      step([&] { obey(sitting, request, order); });
    }
  }
  step([&] { take_moves(sitting, request); });
  add_remark(sitting, request);
  if (ruling.is_refused() && request.orders.find(Verb::plan) != nullptr) {
    sitting.answer(words::no_plans, words::plan_after_refusal);
  }
  step([&] { take_plans(sitting, request); });
  follow_plans(sitting);
}

}  // namespace

bool changes_a_game(Verb verb) { return verb >= Verb::accept && verb <= Verb::plan; }

bool asks_about_a_game(Verb verb) { return verb >= Verb::try_out && verb <= Verb::sgf; }

void rule_on(Sitting& sitting, const Request& request) {
  const Orders& orders = request.orders;
  if (!orders.moves.empty() || std::ranges::any_of(orders.others, changes_a_game, &Order::verb)) {
    change_game(sitting, request);
  }
  bool has_drawn = false;  // one further board to an answer keeps it small
  for (const Order& order : orders.others) {
    if (order.verb == Verb::try_out && !std::exchange(has_drawn, true)) {
      show_variation(sitting, request, order);
    }
    if (order.verb == Verb::board && order.number && !std::exchange(has_drawn, true)) {
      show_earlier_board(sitting, *order.number);
    }
    sitting.ruling.wants_board |= order.verb == Verb::board && !order.number;
    sitting.ruling.wants_record |= order.verb == Verb::record;
    sitting.ruling.wants_sgf |= order.verb == Verb::sgf;
  }
}

void disavow(Sitting& sitting, Colour colour, const Game& before) {
  const Game& game = sitting.game;
  sitting.announce(words::disavowed, sitting.player(colour));
  sitting.happen(event::SigningRequired{colour});
  sitting.ruling.wants_board = true;
  if (before.phase == Phase::offered || before.seats[colour] != game.seats[colour]) {
    return sitting.happen(event::Finished{});
  }
  const auto& turns = before.history.turns();
  auto turn = std::ranges::mismatch(turns, game.history.turns()).in1;
  sitting.happen(event::TakenBack{static_cast<int>(turn - turns.begin()), before.to_play});
  for (; turn != turns.end(); ++turn) {
    sitting.happen(event::Moved{*turn, before.clocks[turn->move.colour]});
  }
  if (before.proposal) sitting.happen(event::CountProposed{before.referees_dead});
}

}  // namespace goband
