// Looking for a position, or a part of one, in games: however the board is turned or mirrored.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "game/search/symmetry.h"
#include "game/search/trace.h"

namespace goband {

struct Region {
  Point top_left{};
  Point bottom_right{};

  static Region all_of(Size size) { return {{0, 0}, {size.width - 1, size.height - 1}}; }
  bool contains(Point point) const {
    return point.column >= top_left.column && point.column <= bottom_right.column &&
           point.row >= top_left.row && point.row <= bottom_right.row;
  }
  bool operator==(const Region&) const = default;
};

// Within the region a position must hold these stones and no others. Outside it anything goes.
struct Pattern {
  Size size{};
  Stones stones{};
  Region region = Region::all_of(size);
  bool either_colour = false;  // also with the colours swapped

  bool is_whole_board() const { return region == Region::all_of(size); }
};

// The first time that a game shows a pattern.
struct Sighting {
  int turns = 0;  // played by then
  bool is_swapped = false;
  // The next move in the region, on the pattern's own board and in its colours. Of moves that its
  // symmetry makes alike, the one furthest right and then highest. Only a whole board has passes.
  std::optional<Move> next{};

  bool operator==(const Sighting&) const = default;
};

class Matcher {
 public:
  explicit Matcher(const Pattern& pattern);

  // `load_trace` is called only if the sketch leaves the question open.
  std::optional<Sighting> find(const Sketch& sketch, const LazyTrace& load_trace) const;

 private:
  // One way of laying the pattern on a game's board.
  struct View {
    Symmetry symmetry{};
    bool is_swapped = false;
    StoneSet stones{};
  };
  // For each view, a number of points that differ from the pattern. All are updated at once.
  using Counts = std::array<std::int16_t, 2 * symmetries.size()>;
  using ViewSet = std::uint16_t;  // a bit for each

  struct Scan {
    std::optional<Sighting> sighting{};
    bool is_ruled_out = false;  // however the game goes on
  };

  void add_view(const Board& board, View view);
  Scan scan(std::span<const Change> trace, ViewSet possible) const;
  Sighting sighting_at(const Counts& wrong, int turns, std::span<const Change> rest) const;

  Pattern pattern_;
  std::vector<View> views_;
  Counts at_start_{};
  std::vector<Counts> effects_;     // of adding each Change::stone()
  std::vector<ViewSet> spoilt_by_;  // each Change::stone(), while it is on the board
};

}  // namespace goband
