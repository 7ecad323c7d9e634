#include "game/search/trace.h"

#include <algorithm>
#include <limits>

namespace goband {
namespace {

constexpr int pass_place = max_board_lines * max_board_lines;

}  // namespace

Change::Change(Kind kind, Move move) {
  const int place =
      move.point ? move.point->row * max_board_lines + move.point->column : pass_place;
  bits_ = static_cast<std::uint16_t>(static_cast<int>(kind) * stone_count + place * 2 +
                                     static_cast<int>(move.colour));
}

Move Change::move() const {
  const auto colour = static_cast<Colour>(stone() % 2);
  const int place = stone() / 2;
  if (place == pass_place) return {colour};
  return {colour, Point{place % max_board_lines, place / max_board_lines}};
}

std::vector<Change> trace_of(const History& history) {
  std::vector<Change> trace;
  const auto add = [&](Change::Kind kind, Colour colour, const std::vector<Point>& points) {
    for (const Point point : points) trace.emplace_back(kind, Move{colour, point});
  };
  const Stones setup = history.start().stones();
  for (const Colour colour : both_colours) add(Change::Kind::set_up, colour, setup[colour]);
  for (const auto& [move, removal] : history.turns()) {
    trace.emplace_back(Change::Kind::move, move);
    add(Change::Kind::removal, opponent(move.colour), removal.captured);
    add(Change::Kind::removal, move.colour, removal.sacrificed);
  }
  return trace;
}

void StoneSet::add(Colour colour, Point point) {
  const int stone = (point.row * 19 + point.column) * 2 + static_cast<int>(colour);
  const auto bit = static_cast<std::size_t>(stone);
  words_[bit / 64 % words_.size()] |= std::uint64_t{1} << (bit % 64);
}

Sketch sketch_of(Size size, std::span<const Change> trace) {
  Sketch sketch{.width = static_cast<std::uint8_t>(size.width),
                .height = static_cast<std::uint8_t>(size.height)};
  sketch.opening.fill(Change(Change::Kind::set_up, Move{}));  // a pass changes nothing
  int stones = 0;
  int fewest = std::numeric_limits<int>::max();
  for (std::size_t index = 0; index < trace.size(); ++index) {
    const Change change = trace[index];
    if (index < sketch.opening.size()) {
      sketch.opening[index] = change;
    } else if (change.kind() == Change::Kind::move) {
      fewest = std::min(fewest, stones);
    }
    const auto [colour, point] = change.move();
    if (!point) continue;
    stones += change.kind() == Change::Kind::removal ? -1 : 1;
    sketch.ever_played.add(colour, *point);
  }
  sketch.fewest_later = static_cast<std::uint16_t>(std::min(fewest, stones));
  return sketch;
}

}  // namespace goband
