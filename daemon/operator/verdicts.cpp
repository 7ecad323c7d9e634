#include "daemon/operator/verdicts.h"

#include "daemon/desk/correspondence.h"
#include "daemon/operator/words.h"
#include "daemon/referee/position.h"
#include "store/backlog.h"

namespace goband {
namespace {

constexpr std::size_t longest_reason = 1000;

}  // namespace

std::expected<Text, std::string> impose_result(Office& office, GameNumber number,
                                               std::optional<Result> result,
                                               std::string_view reason) {
  auto stored = load_game(office.store, number);
  if (!stored) return std::unexpected(fmt::format(words::game_is_unknown, number));
  GameInHand hand(office, std::move(*stored));
  const Game& game = hand.stored.game;
  const bool annuls = !result;
  const bool is_only_offered =
      game.offerer && (game.phase == Phase::offered ||
                       (game.phase == Phase::finished && !game.result && !game.history.length()));
  if (is_only_offered && !annuls) return std::unexpected(fmt::format(words::never_began, number));
  if (annuls && !is_only_offered) result = Result{Result::Kind::no_result};
  if (game.phase == Phase::finished && game.result == result) {
    return std::unexpected(fmt::format(words::already_so, number));
  }

  hand.sitting.happen(event::Finished{result});
  Text& told = hand.sitting.ruling.announcement;
  told.push_back(prose(std::string(annuls ? words::annulled : words::adjudicated)));
  if (!reason.empty()) {
    hand.sitting.announce(words::operators_reason, excerpt(reason, longest_reason));
  }
  // Otherwise a player could disavow an earlier order, and so open the game again.
  for (const Colour colour : both_colours) {
    if (game.seats[colour]) lapse_receipts(office.store, number, *game.seats[colour]);
  }
  const auto happening = fmt::format("operator {}", result ? result->text() : "");
  Correspondence(office, cause_of(game, happening)).conclude(hand, nullptr);
  told.push_back(prose(status_of(hand.sitting)));
  return told;
}

bool release_message(Office& office, InboxId id, InboxState state) {
  auto incoming = load_incoming(office.store, id);
  if (!incoming || incoming->state != InboxState::set_aside) return false;
  incoming->state = state;
  incoming->attempts = 0;
  incoming->error.clear();
  // It may have been waiting for a game that never came.
  if (incoming->game && !game_exists(office.store, *incoming->game)) incoming->game.reset();
  save_incoming(office.store, *incoming);
  if (incoming->game && !has_set_aside(office.store, *incoming->game)) {
    end_pauses(office.store, Scope::game(*incoming->game), office.now);
  }
  return true;
}

bool resend_letter(Office& office, std::int64_t id) {
  const auto outgoing = load_outgoing(office.store, id);
  if (!outgoing || outgoing->state != OutboxState::rejected) return false;
  queue_again(office.store, id, office.now);
  if (outgoing->player) {
    Player player = load_player(office.store, *outgoing->player);
    player.has_bounced = false;
    save_player(office.store, player);
  }
  return true;
}

}  // namespace goband
