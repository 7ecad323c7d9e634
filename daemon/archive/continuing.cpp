#include "daemon/archive/continuing.h"

#include <algorithm>
#include <tuple>

#include "game/handicap.h"

namespace goband {
namespace {

using Kind = WrittenMove::Kind;

bool place_handicap(Record& record, int stones) {
  if (record.handicap == stones && record.setup != Stones{}) return true;
  if (!record.moves.empty() || record.setup != Stones{}) return false;
  record.handicap = stones;
  record.setup.black = fixed_handicap(record.size, stones);
  record.first_move_number = 2;
  return !record.setup.black.empty();
}

bool add(Record& record, const WrittenMove& written) {
  if (record.result) return false;
  if (written.kind == Kind::handicap) return place_handicap(record, written.stones);
  const Colour colour = written.colour.value_or(colour_to_play(record));
  if (written.kind == Kind::resign) {
    record.result = Result{Result::Kind::resignation, opponent(colour)};
    return true;
  }
  std::optional<Point> point;
  if (written.kind == Kind::stone) point = written.point.on(record.size, record.numbering);
  const auto length = std::ssize(record.moves);
  const auto index = written.number ? *written.number - record.first_move_number : length;
  if (index < 0 || index > length || index >= max_moves) return false;
  if (index < length) return record.moves[index].move.point == point;
  record.moves.push_back({{colour, point}, written.note});
  return true;
}

}  // namespace

Colour colour_to_play(const Record& record) {
  if (!record.moves.empty()) return opponent(record.moves.back().move.colour);
  return record.handicap >= 2 ? Colour::white : Colour::black;
}

std::optional<Record> continued(Record record, std::span<const WrittenMove> moves) {
  const auto progress = [&] {
    return std::tuple(record.moves.size(), record.handicap, record.result.has_value());
  };
  const auto before = progress();
  for (const WrittenMove& written : moves) {
    if (written.kind != Kind::resign && written.colour && !written.number &&
        written.colour != colour_to_play(record)) {
      return std::nullopt;
    }
    if (!add(record, written)) return std::nullopt;
  }
  if (progress() == before || replay(record, record.rules).illegal) return std::nullopt;
  return record;
}

std::optional<Record> continued(Record record, const FoundGame& instalment) {
  const Record& part = instalment.record;
  // Text in mid-game does not say which way up its board is, nor how large, so its labels count.
  const bool has_labels =
      instalment.form != RecordForm::sgf && instalment.form != RecordForm::diagram;
  const Numbering labels = has_labels ? part.numbering : record.numbering;
  const Size board = has_labels ? part.size : record.size;
  std::vector<WrittenMove> moves;
  for (const auto& [move, comment] : part.moves) {
    const Point point = move.point.value_or(Point{});
    moves.push_back({.kind = move.point ? Kind::stone : Kind::pass,
                     .point = {point.column, row_label(point.row, board, labels)},
                     .number = part.first_move_number + static_cast<int>(moves.size()),
                     .note = comment});
  }
  auto longer = continued(std::move(record), moves);
  if (longer) longer->result = part.result;
  return longer;
}

std::size_t moves_in_common(const Record& a, const Record& b) {
  const auto parting =
      std::ranges::mismatch(a.moves, b.moves, {}, &RecordedMove::move, &RecordedMove::move);
  return static_cast<std::size_t>(parting.in1 - a.moves.begin());
}

}  // namespace goband
