#include "game/history.h"

#include <algorithm>
#include <utility>

namespace goband {

std::string_view name_of(Illegal::Reason reason) {
  constexpr std::string_view names[] = {"off-board", "occupied", "suicide", "ko", "superko"};
  return names[std::to_underlying(reason)];
}

History::History(const Board& start) : start_(start), board_(start) {}

std::expected<Turn, Illegal> History::judge(Move move, const Rules& rules) const {
  using enum Illegal::Reason;
  if (!move.point) return Turn{move, {}};
  if (!board_.size().contains(*move.point)) return std::unexpected(Illegal{off_board});
  if (board_.at(*move.point)) return std::unexpected(Illegal{occupied});

  Removal removal = board_.removal_by(move.colour, *move.point);
  const auto lost = removal.sacrificed.size();
  if (lost == 1 || (lost > 1 && rules.suicide == Suicide::forbidden)) {
    return std::unexpected(Illegal{suicide});
  }
  if (const auto repeated = repetition(move, removal, rules.repetition)) {
    return std::unexpected(*repeated);
  }
  return Turn{move, std::move(removal)};
}

std::optional<Illegal> History::repetition(const Move& move, const Removal& removal,
                                           Repetition rule) const {
  if (turns_.empty()) return std::nullopt;
  if (rule == Repetition::simple_ko && removal.captured.size() != 1) return std::nullopt;
  const std::uint64_t hash = board_.hash_after(move.colour, *move.point, removal);
  if (removal.captured.size() == 1 && hash == hashes_before_.back()) {
    return Illegal{Illegal::Reason::ko, length() - 1};
  }
  if (rule == Repetition::simple_ko) return std::nullopt;

  for (int earlier = 0; earlier < length(); ++earlier) {
    if (hashes_before_[earlier] != hash) continue;
    const bool same_player_next = turns_[earlier].move.colour != move.colour;
    if (rule == Repetition::situational_superko && !same_player_next) continue;
    // A move is never refused on the word of a hash alone.
    Board after = board_;
    after.place(move.colour, *move.point, removal);
    if (after == until(earlier).board()) return Illegal{Illegal::Reason::superko, earlier};
  }
  return std::nullopt;
}

void History::append(Turn turn) {
  const auto [colour, point] = turn.move;
  const auto& captured = turn.removal.captured;
  hashes_before_.push_back(board_.hash());
  takes_ko_.push_back(point && captured.size() == 1 &&
                      std::ranges::all_of(board_.neighbours(*point), [&](Point next) {
                        return board_.at(next) == opponent(turn.move.colour);
                      }));
  if (point) board_.place(colour, *point, turn.removal);
  prisoners_[colour] += static_cast<int>(captured.size());
  prisoners_[opponent(colour)] += static_cast<int>(turn.removal.sacrificed.size());
  turns_.push_back(std::move(turn));
}

History History::until(int length) const {
  History earlier(start_);
  for (int index = 0; index < length; ++index) earlier.append(turns_[index]);
  return earlier;
}

int History::appearances_since_pass() const {
  int appearances = 1;
  for (int index = length() - 1; index >= 0 && turns_[index].move.point; --index) {
    if (hashes_before_[index] == board_.hash()) ++appearances;
  }
  return appearances;
}

}  // namespace goband
