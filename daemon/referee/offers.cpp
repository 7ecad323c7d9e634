#include "daemon/referee/offers.h"

#include "daemon/referee/turns.h"
#include "daemon/replies/words.h"
#include "game/game_record.h"
#include "game/handicap.h"
#include "protocol/notation/time_text.h"

namespace goband {
namespace {

constexpr TimeControl default_time{TimeControl::Kind::fischer, std::chrono::days(14),
                                   std::chrono::days(1)};

void accept_offer(Sitting& sitting, PlayerId player) {
  const Colour colour = opponent(sitting.game.offerer.value());
  if (!sitting.game.seats[colour]) sitting.happen(event::Seated{colour, player});
  sitting.happen(event::Started{});
  sitting.announce(words::offer_accepted, sitting.player(colour));
  sitting.ruling.wants_board = true;
}

}  // namespace

std::expected<Terms, std::string> terms_of(const NewGame& options, Numbering numbering) {
  const Size size = square(options.size);
  const bool has_stones = options.handicap >= 2;
  if (has_stones && !options.free_handicap && options.handicap > max_fixed_handicap(size)) {
    return std::unexpected(
        fmt::format(words::handicap_does_not_fit, size.width, max_fixed_handicap(size)));
  }
  if (options.handicap >= size.width * size.height) {
    return std::unexpected(fmt::format(words::handicap_fills_board, size.width, options.handicap));
  }
  Terms terms{.size = size,
              .rules = options.rules,
              .handicap = options.handicap,
              .free_handicap = has_stones && options.free_handicap,
              .komi = options.komi.value_or(default_komi(options.rules, options.handicap)),
              .numbering = numbering,
              .time = options.time.value_or(default_time),
              .boards_every = options.boards_every,
              .is_rated = !options.is_unrated,
              .is_private = options.is_private,
              .is_signed = options.is_signed};
  terms.time.weekends_off = options.weekends_off;
  return terms;
}

std::string describe(const Terms& terms) {
  const std::string handicap =
      terms.handicap == 0
          ? ""
          : fmt::format("{}handicap {}, ", terms.free_handicap ? "free " : "", terms.handicap);
  const std::string time = terms.time.kind == TimeControl::Kind::none
                               ? "no clock"
                               : fmt::format("time {}", time_control_text(terms.time));
  const std::string extras =
      fmt::format("{}{}{}{}", terms.time.weekends_off ? ", weekends off" : "",
                  terms.is_rated ? "" : ", unrated", terms.is_private ? ", private" : "",
                  terms.is_signed ? ", signed" : "");
  return fmt::format(words::terms, terms.size.width, handicap, terms.rules.name, terms.komi.text(),
                     time, extras);
}

void make_offer(Sitting& sitting, const Terms& terms, Colour offerer,
                ByColour<std::optional<PlayerId>> seats) {
  Stones setup;
  if (!terms.free_handicap) setup.black = fixed_handicap(terms.size, terms.handicap);
  sitting.happen(event::Offered{terms, setup, offerer, date_text(sitting.circumstances.now())});
  for (const Colour colour : both_colours) {
    if (seats[colour]) sitting.happen(event::Seated{colour, seats[colour]});
  }
  sitting.announce(words::offered, sitting.name(offerer), sitting.name(opponent(offerer)),
                   name_of(offerer), describe(terms));
  sitting.ruling.announcement.back().text.append(" ").append(
      fmt::format(words::numbering, terms.numbering == Numbering::net ? "top" : "bottom"));
  sitting.ruling.wants_board = true;
  if (sitting.is_engine(opponent(offerer))) accept_offer(sitting, *seats[opponent(offerer)]);
}

void open_record(Sitting& sitting, const Record& record, std::string sgf, PlayerId poster) {
  const Game& game = sitting.game;
  const Replay replayed = replay(record, record.rules);
  event::Opened opened = opening_of(record, replayed);
  opened.sgf = std::move(sgf);
  sitting.happen(std::move(opened));
  sitting.ruling.wants_board = true;

  const auto fault = [&] { return why_illegal(sitting, *replayed.illegal, game.beyond[0].colour); };
  const std::string length = counted(record.moves.size(), "move");
  if (record.result) {
    sitting.happen(event::Finished{record.result});
    sitting.announce(words::record_filed, length);
    if (!replayed.illegal) return;
    sitting.announce(words::record_flagged, game.next_move_number(),
                     sitting.text_of(game.beyond[0].point), fault());
  } else if (replayed.illegal) {
    sitting.refuse(name_of(replayed.illegal->reason), words::record_illegal,
                   game.next_move_number(), sitting.text_of(game.beyond[0].point), fault());
  } else {
    sitting.happen(event::Seated{opponent(game.to_play), poster});
    sitting.announce(words::record_opened, length);
  }
}

bool answer_offer(Sitting& sitting, const Request& request, Verb verb) {
  const Game& game = sitting.game;
  const Colour offerer = game.offerer.value();
  const auto invitee = game.seats[opponent(offerer)];
  if (game.seats[offerer] == request.sender) {
    return verb == Verb::cancel && call_off(sitting, offerer);
  }
  if (verb == Verb::accept && invitee.value_or(request.sender) == request.sender) {
    accept_offer(sitting, request.sender);
    return true;
  }
  if (invitee != request.sender) return false;
  sitting.announce(words::offer_declined, sitting.name(opponent(offerer)));
  sitting.happen(event::Finished{});
  return true;
}

bool decline_guest(Sitting& sitting, Colour seat) {
  const Game& game = sitting.game;
  if (!game.guest) return false;
  const Colour guest = *game.guest;
  const std::string who = sitting.player(seat);
  sitting.happen(event::TakenBack{game.history.length() - 1, guest});
  sitting.happen(event::Seated{guest, std::nullopt});
  sitting.announce(words::seat_freed, who, game.next_move_number());
  sitting.ruling.wants_board = true;
  return true;
}

bool call_off(Sitting& sitting, Colour seat) {
  const Game& game = sitting.game;
  const Colour other = opponent(seat);
  // An engine that has answered is an opponent like any other, and "cancel" has milder meanings.
  const bool awaits_engine =
      sitting.is_engine(other) && (game.to_play == other || game.history.length() < 2);
  const bool is_alone = !game.seats[other] || game.is_relayed() || awaits_engine;
  if (game.phase != Phase::offered && !is_alone) return false;
  sitting.announce(words::game_cancelled, sitting.name(seat));
  sitting.happen(event::Finished{});
  return true;
}

void take_seat_by_playing(Sitting& sitting, PlayerId player) {
  const Game& game = sitting.game;
  const Colour colour = game.to_play;
  if (game.phase == Phase::offered) {
    if (game.offerer != colour) accept_offer(sitting, player);
  } else if (!game.seats[colour]) {
    sitting.happen(event::Seated{colour, player, !game.seat_of(player).has_value()});
    sitting.announce(words::seat_taken, sitting.name(colour),
                     game.is_relayed() ? "both colours" : name_of(colour));
  }
}

}  // namespace goband
