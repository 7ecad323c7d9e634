#include "game/search/pattern.h"

#include <algorithm>
#include <tuple>

namespace goband {
namespace {

Colour swapped_if(bool is_swapped, Colour colour) { return is_swapped ? opponent(colour) : colour; }

auto rank_of(const Sighting& sighting) {
  const Point point = sighting.next->point.value_or(Point{});
  return std::tuple(sighting.is_swapped, -point.column, point.row);
}

}  // namespace

Matcher::Matcher(const Pattern& pattern)
    : pattern_(pattern), effects_(Change::stone_count), spoilt_by_(Change::stone_count) {
  const Board board(pattern.size, pattern.stones);
  at_start_.fill(1);  // so that a count which no view uses is never 0
  for (const bool is_swapped : {false, true}) {
    if (is_swapped && !pattern.either_colour) break;
    for (const Symmetry& symmetry : symmetries) {
      if (symmetry.of(pattern.size) == pattern.size) add_view(board, {symmetry, is_swapped});
    }
  }
}

void Matcher::add_view(const Board& board, View view) {
  const std::size_t index = views_.size();
  at_start_[index] = 0;
  for (const Point point : board.points()) {
    if (!pattern_.region.contains(point)) continue;
    const Point image = view.symmetry.of(point, pattern_.size);
    const auto wanted = board.at(point);
    for (const Colour colour : both_colours) {
      const int stone = Change(Change::Kind::move, {colour, image}).stone();
      if (wanted == swapped_if(view.is_swapped, colour)) {
        ++at_start_[index];
        effects_[stone][index] = -1;
        view.stones.add(colour, image);
      } else {
        effects_[stone][index] = wanted ? 0 : 1;
        spoilt_by_[stone] |= static_cast<ViewSet>(1U << index);
      }
    }
  }
  views_.push_back(view);
}

std::optional<Sighting> Matcher::find(const Sketch& sketch, const LazyTrace& load_trace) const {
  if (Size{sketch.width, sketch.height} != pattern_.size) return std::nullopt;
  ViewSet possible = 0;
  for (std::size_t index = 0; index < views_.size(); ++index) {
    if (sketch.ever_played.includes(views_[index].stones))
      possible |= static_cast<ViewSet>(1U << index);
  }
  if (possible == 0) return std::nullopt;
  // A sighting without a next move may be only the place where the opening was cut off.
  const auto [sighting, is_ruled_out] = scan(sketch.opening, possible);
  if (is_ruled_out || (sighting && sighting->next)) return sighting;
  return scan(load_trace(), possible).sighting;
}

Matcher::Scan Matcher::scan(std::span<const Change> trace, ViewSet possible) const {
  Counts wrong = at_start_;
  const auto matches = [&] {
    std::int16_t least = 1;
    for (const std::int16_t count : wrong) least = std::min(least, count);
    return least == 0;
  };
  int turns = 0;
  for (std::size_t index = 0; index < trace.size(); ++index) {
    const Change change = trace[index];
    if (change.kind() == Change::Kind::move) {
      if (matches()) return {sighting_at(Counts(wrong), turns, trace.subspan(index))};
      ++turns;
    }
    if (change.is_for_good()) possible &= static_cast<ViewSet>(~spoilt_by_[change.stone()]);
    if (possible == 0) return {.is_ruled_out = true};
    const Counts& effect = effects_[change.stone()];
    const int sign = change.kind() == Change::Kind::removal ? -1 : 1;
    for (std::size_t view = 0; view < wrong.size(); ++view) {
      wrong[view] = static_cast<std::int16_t>(wrong[view] + sign * effect[view]);
    }
  }
  if (matches()) return {sighting_at(Counts(wrong), turns, {})};
  return {};
}

Sighting Matcher::sighting_at(const Counts& wrong, int turns, std::span<const Change> rest) const {
  for (const Change change : rest) {
    if (change.kind() != Change::Kind::move) continue;
    const Move played = change.move();
    std::optional<Sighting> best;
    for (std::size_t index = 0; index < views_.size(); ++index) {
      if (wrong[index] != 0) continue;
      const View& view = views_[index];
      Move move{swapped_if(view.is_swapped, played.colour)};
      if (played.point) move.point = view.symmetry.source_of(*played.point, pattern_.size);
      if (move.point ? !pattern_.region.contains(*move.point) : !pattern_.is_whole_board())
        continue;
      const Sighting sighting{turns, view.is_swapped, move};
      if (!best || rank_of(sighting) < rank_of(*best)) best = sighting;
    }
    if (best) return *best;
  }
  return {turns, views_[std::ranges::find(wrong, 0) - wrong.begin()].is_swapped};
}

}  // namespace goband
