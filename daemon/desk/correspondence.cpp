#include "daemon/desk/correspondence.h"

#include "daemon/desk/follow_up.h"
#include "daemon/desk/limits.h"
#include "daemon/desk/tokens.h"
#include "daemon/links/link.h"
#include "daemon/referee/position.h"
#include "daemon/referee/timers.h"
#include "daemon/replies/words.h"
#include "daemon/stored_record.h"
#include "protocol/notation/record_text.h"
#include "protocol/text.h"

namespace goband {
namespace {

bool has_changed_game(const Ruling& ruling) {
  return std::ranges::any_of(ruling.events, [](const Event& event) {
    return !std::holds_alternative<event::Remarked>(event);
  });
}

std::vector<Header> verdict_headers(const Ruling& ruling, bool has_changed) {
  if (!ruling.is_refused() || ruling.has_moved) {
    return {{"Goband-Verdict", has_changed ? "accepted" : "notice"}};
  }
  return {{"Goband-Verdict", "refused"}, {"Goband-Reason", ruling.refusal}};
}

void print(const Letter& letter, Said& said) {
  said.text = letter.text;
  said.verdict = letter.headers.front().value;
  if (letter.headers.size() > 1) said.reason = letter.headers[1].value;
}

std::string subject_of(const Sitting& sitting) {
  return fmt::format(words::subject, sitting.game.number, sitting.name(Colour::black),
                     sitting.name(Colour::white));
}

// Tagged, so that a follow-up is ours, but not with a game's number, which may be what was wrong.
std::string subject_without_game(std::string_view subject) {
  while (true) {
    subject = trim(subject);
    if (starts_with_ignoring_case(subject, "re:")) {
      subject.remove_prefix(3);
    } else if (starts_with_ignoring_case(subject, "[go") && subject.contains(']')) {
      subject.remove_prefix(subject.find(']') + 1);
    } else {
      break;
    }
  }
  std::string rest = excerpt(without_tokens(subject), 60);
  std::ranges::replace(rest, '[', '(');
  std::ranges::replace(rest, ']', ')');
  return std::string(trim(fmt::format("Re: [go] {}", rest)));
}

std::vector<Event> all_events(Store& store, const GameInHand& hand) {
  std::vector<Event> events = load_events(store, hand.stored.game.number);
  const auto& fresh = hand.sitting.ruling.events;
  events.insert(events.end(), fresh.begin(), fresh.end());
  return events;
}

// A game outlives the server on which it began, if another has its group.
std::string link_for(const Config& config, const Venue& venue) {
  std::string link = venue.link;
  for (const NewsSettings& news : config.news) {
    if (news.server.url == venue.link || venue.link == built_in_link) return venue.link;
    if (std::ranges::count(news.groups, venue.newsgroup, &Group::name) > 0) link = news.server.url;
  }
  return link;
}

bool is_timed(const GameInHand& hand, PlayerId player) {
  return std::ranges::any_of(timed_players(hand.sitting), [&](Colour colour) {
    return hand.stored.game.seats[colour] == player;
  });
}

}  // namespace

bool can_be_mailed(const Config& config, const Player& player) {
  const std::string& address = player.address;
  return address.contains('@') && !address.ends_with(".invalid") && !player.has_stopped &&
         !player.has_bounced && !is_blocked(config, address);
}

std::string cause_of(const Game& game, std::string_view happening) {
  return fmt::format("{} {} {} {} {} {}", happening, game.number, game.history.length(),
                     game.history.board().hash(), game.rewinds.size(), game.timer.reminders);
}

void save_ruling(Office& office, GameInHand& hand) {
  const Game& game = hand.stored.game;
  const auto& events = hand.sitting.ruling.events;
  if (events.empty()) return;
  save_game(office.store, hand.stored, events, office.now);
  set_wake_time(office.store, game.number, wake_time_of(hand.sitting));
  if (!game.rewinds.empty() && game.rewinds.back().revision > hand.revision_before) {
    expire_waits(office.store, game.number);  // those moves were meant for another position
  }
  if (!hand.sitting.is_engine(Colour::black) && !hand.sitting.is_engine(Colour::white)) return;
  if (game.phase == Phase::playing && hand.sitting.is_engine(game.to_play)) {
    set_engine_turn(office.store, {game.number});
  } else {
    clear_engine_turn(office.store, game.number);
  }
}

void Correspondence::conclude(GameInHand& hand, const Origin* origin) {
  const Game& game = hand.stored.game;
  Ruling& ruling = hand.sitting.ruling;
  board_.clear();
  status_.clear();
  is_timer_carried_ = false;
  follow_up(office_.store, hand.sitting);
  const bool is_news = !ruling.announcement.empty();
  if (is_news && game.phase == Phase::finished) ruling.wants_board = true;
  if (game.phase == Phase::playing && hand.sitting.is_engine(game.to_play) && ruling.has_moved) {
    ruling.wants_board = ruling.is_refused();  // the engine's move is about to bring one
  }

  if (hand.revision_before == 0) invite(hand, origin);
  if (origin != nullptr) answer_in_game(hand, *origin);
  if (is_news) tell_players(hand, origin);

  const bool begins_wait = game.timer.revision > hand.revision_before && !game.timer.started;
  if (begins_wait && !is_timer_carried_ && !timed_players(hand.sitting).empty()) {
    const bool was_shown =
        origin != nullptr && origin->printout != nullptr && is_timed(hand, origin->sender.id);
    hand.sitting.happen(
        event::TimerStarted{office_.now + (was_shown ? Duration{} : unreachable_delay)});
  }
  save_ruling(office_, hand);
}

Text Correspondence::body(GameInHand& hand, const Text& for_sender, bool by_mail,
                          std::string& sgf) {
  const Game& game = hand.stored.game;
  const Ruling& ruling = hand.sitting.ruling;
  Text text = ruling.announcement;
  text += for_sender;
  if (ruling.wants_board && board_.empty()) board_ = board_of(hand.sitting);
  text += board_;
  const bool is_answer = &for_sender == &ruling.answer;
  const bool wants_record = is_answer && ruling.wants_record;
  const bool wants_sgf = is_answer && ruling.wants_sgf;
  if ((wants_record || wants_sgf) && !ruling.wants_board) text.push_back(heading_of(hand.sitting));
  if (wants_record) {
    const Record record = annotated_record(office_.store, game, all_events(office_.store, hand));
    text.push_back({Passage::Kind::record, write_record(record, game.terms.numbering)});
  }
  const bool has_ended = game.result && !ruling.announcement.empty();
  if (wants_sgf || (has_ended && by_mail)) {
    sgf = sgf_of(office_.store, game, all_events(office_.store, hand));
  }
  if (wants_sgf) {
    text.push_back(by_mail ? prose(std::string(words::sgf_attached))
                           : Passage{Passage::Kind::record, std::exchange(sgf, {})});
  }
  if (status_.empty()) status_ = status_of(hand.sitting);
  text.push_back(prose(status_));
  if (const std::string& site = office_.config.site_url; !site.empty() && !game.terms.is_private) {
    text.push_back(prose(fmt::format(words::game_page, site, game.number)));
  }
  return text;
}

void Correspondence::answer_in_game(GameInHand& hand, const Origin& origin) {
  Ruling& ruling = hand.sitting.ruling;
  const bool has_changed = has_changed_game(ruling) || origin.has_changed;
  if (!has_changed && !may_answer(office_, origin, ruling, &hand.stored.game)) return;

  Letter letter{.subject = fmt::format("Re: {}", subject_of(hand.sitting)),
                .references = origin.references,
                .headers = verdict_headers(ruling, has_changed)};
  const bool by_mail = !origin.door.is_news() && origin.printout == nullptr;
  letter.text = body(hand, ruling.answer, by_mail, letter.sgf);
  if (origin.printout != nullptr) return print(letter, *origin.printout);
  if (origin.sender.wants_text && !ruling.wants_sgf) letter.sgf.clear();
  const Venue& home = hand.stored.venue;
  Envelope envelope = return_envelope(origin);
  if (!by_mail && home.is_news() && home.newsgroup != origin.door.newsgroup) envelope.door = home;
  send(envelope, std::move(letter), &hand);
}

std::optional<MessageId> Correspondence::answer(const Origin& origin, Ruling ruling,
                                                std::string subject) {
  if (!origin.has_changed && !may_answer(office_, origin, ruling, nullptr)) return std::nullopt;
  Letter letter{
      .subject = subject.empty() ? subject_without_game(origin.subject) : std::move(subject),
      .references = origin.references,
      .headers = verdict_headers(ruling, origin.has_changed),
      .text = std::move(ruling.answer)};
  if (origin.printout == nullptr) return send(return_envelope(origin), std::move(letter), nullptr);
  print(letter, *origin.printout);
  return std::nullopt;
}

Correspondence::Envelope Correspondence::return_envelope(const Origin& origin) {
  if (origin.door.is_news()) return {.door = origin.door, .is_answer = true};
  Envelope envelope{.player = origin.sender,
                    .address = origin.address,
                    .held_message = origin.held_message,
                    .is_answer = true};
  if (origin.may_break_silence) envelope.player->has_stopped = false;
  return envelope;
}

// A stranger gets one mail, however many people invite them.
void Correspondence::invite(GameInHand& hand, const Origin* origin) {
  const Game& game = hand.stored.game;
  if (game.phase != Phase::offered || hand.stored.venue.is_news() || origin == nullptr) return;
  const auto invitee = game.seats[opponent(game.offerer.value())];
  if (!invitee || office_.config.trust_from) return;
  const Player player = hand.circumstances.player(*invitee);
  if (player.is_confirmed) return;
  if (!may_invite(office_, player))
    return hand.sitting.answer(words::not_invited_again, game.number);
  notify(hand, {.player = player, .address = player.address},
         {prose(std::string(words::invitation_note))});
}

void Correspondence::tell_players(GameInHand& hand, const Origin* origin) {
  const auto& [game, venue] = hand.stored;
  const bool came_by_news = origin != nullptr && origin->door.is_news();
  const bool is_reminder = origin == nullptr && game.timer.started && game.phase != Phase::finished;
  const auto is_known = [&](const Player& player) {
    return player.is_confirmed || (office_.config.trust_from && !venue.is_news());
  };

  std::set<PlayerId> audience;
  bool needs_article = venue.is_news() && !came_by_news && (!is_reminder || game.timer.expired);
  for (const Colour colour : both_colours) {
    if (!game.seats[colour]) continue;
    const Player& player = hand.circumstances.player(*game.seats[colour]);
    const bool is_reminded = is_reminder && is_timed(hand, player.id);
    if (is_reminder && !is_reminded && !game.timer.expired) continue;
    // An invited stranger has a seat, but hears no more until they have taken it.
    const bool has_joined = game.offerer == colour || game.result || game.phase == Phase::playing ||
                            game.phase == Phase::counting;
    if (venue.is_news() ? is_reminded && is_known(player) : is_known(player) || has_joined) {
      audience.insert(player.id);
    }
    if (venue.is_news() && is_reminded &&
        !(is_known(player) && can_be_mailed(office_.config, player))) {
      needs_article = true;
    }
  }
  if (!is_reminder) {
    for (const PlayerId watcher : watchers_of(office_.store, game.number)) audience.insert(watcher);
  }
  if (origin != nullptr && !came_by_news) audience.erase(origin->sender.id);

  if (needs_article) notify(hand, {.door = venue});
  if (came_by_news && origin->proof == Proof::article && origin->sender.is_confirmed) {
    audience.erase(origin->sender.id);
    notify(hand,
           {.player = origin->sender,
            .address = origin->sender.address,
            .disavows_to = hand.revision_before},
           {prose(fmt::format(words::receipt, venue.newsgroup, origin->orders))});
  }
  for (const PlayerId id : audience) {
    const Player& player = hand.circumstances.player(id);
    notify(hand, {.player = player, .address = player.address});
  }
}

// It follows our own last message to that reader, so that it shows nobody else's Message-ID.
void Correspondence::notify(GameInHand& hand, const Envelope& envelope, const Text& addition) {
  Letter letter{.subject = subject_of(hand.sitting), .headers = {{"Goband-Verdict", "notice"}}};
  std::optional<PlayerId> reader;
  if (envelope.player) reader = envelope.player->id;
  if (envelope.door.is_news() && !envelope.door.thread.empty()) {
    letter.references.push_back({envelope.door.thread});
  }
  if (const auto last = last_post(office_.store, hand.stored.game.number, reader)) {
    letter.references.push_back({*last});
  }
  if (!letter.references.empty()) letter.subject.insert(0, "Re: ");
  letter.text = body(hand, addition, reader && !envelope.player->wants_text, letter.sgf);
  send(envelope, std::move(letter), &hand);
}

MessageId Correspondence::new_id(const Envelope& envelope) {
  const auto make = envelope.player ? mail_id : article_id;
  for (int repeat = 0;; ++repeat) {
    MessageId id = make(letter_digest(office_.secret, cause_, envelope.address, repeat),
                        office_.config.address);
    if (!find_post(office_.store, id.text)) return id;
  }
}

std::optional<MessageId> Correspondence::send(const Envelope& envelope, Letter letter,
                                              GameInHand* hand) {
  const Config& config = office_.config;
  const auto& player = envelope.player;
  if (player && !can_be_mailed(config, *player)) return std::nullopt;
  const MessageId id = new_id(envelope);
  Post post{.message_id = id.text,
            .kind = player ? Post::Kind::our_mail : Post::Kind::our_article,
            .held_message = envelope.held_message,
            .disavows_to = envelope.disavows_to,
            .at = office_.now};
  Outgoing outgoing{.link = player ? mail_out_link : link_for(config, envelope.door),
                    .recipient = player ? envelope.address : envelope.door.newsgroup,
                    .message_id = id.text,
                    .queued = office_.now};
  if (player) outgoing.player = post.player = player->id;
  if (hand != nullptr) {
    const auto& [game, venue] = hand->stored;
    outgoing.game = post.game = game.number;
    post.stamp = game.stamp();
    letter.headers.push_back({"Goband-Game", std::to_string(game.number)});
    letter.headers.push_back({"Goband-Move", std::to_string(game.next_move_number() - 1)});
    const bool is_own_channel = player ? !venue.is_news() && is_timed(*hand, player->id)
                                       : venue.is_news() && !timed_players(hand->sitting).empty();
    if (is_own_channel && !game.timer.started) outgoing.starts_timer = game.timer.revision;
    is_timer_carried_ |= is_own_channel;
  }

  letter.is_article = !player;
  letter.headers.push_back(
      {"Auto-Submitted", envelope.is_answer ? "auto-replied" : "auto-generated"});
  if (player) {
    letter.is_rich = !player->wants_text;
    letter.to_name = player->name;
    letter.headers.push_back({"X-Auto-Response-Suppress", "All"});
    const std::string token = tokens_in(id.text).at(0);
    if (config.token_place == TokenPlace::subject) {
      letter.subject.append(" (").append(token).append(")");
    } else if (!config.trust_from) {
      letter.reply_to = address_with_token(config.address, token);
    }
  } else {
    // By this we know the article again if a server gives it another Message-ID.
    letter.headers.push_back({"Goband-Id", id.text});
    std::erase_if(letter.references,
                  [](const auto& other) { return !tokens_in(other.text).empty(); });
  }
  outgoing.letter = encode_letter(letter);
  add_post(office_.store, post);
  add_outgoing(office_.store, outgoing);
  office_.links_to_wake.insert(outgoing.link);
  return id;
}

}  // namespace goband
