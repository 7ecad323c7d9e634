#include "game/scoring/playouts.h"

#include <random>
#include <utility>

#include "game/scoring/benson.h"
#include "game/scoring/quick_board.h"
#include "game/scoring/shapes.h"

namespace goband {
namespace {

constexpr int playouts = 400;
constexpr unsigned seed = 1983;

using Choices = Spots<12>;
using SpotFlags = std::array<bool, spot_count>;

// One game to the end. Each player answers the last move if it calls for an answer, since both
// have passed in the belief that every threat has one, and otherwise plays anywhere.
class Playout {
 public:
  Playout(const QuickBoard& start, const SpotFlags& settled, std::mt19937& random)
      : board_(start), settled_(settled), random_(random) {}

  void run(Colour first, int most_moves) {
    mover_ = cell_of(first);
    Spot last = no_spot;
    for (int moves = 0, passes = 0; moves < most_moves && passes < 2; ++moves) {
      const Spot answer = last == no_spot ? no_spot : answer_to(last);
      last = answer != no_spot ? answer : anywhere();
      board_.play(last, mover_);
      passes = last == no_spot ? passes + 1 : 0;
      mover_ = opponent(mover_);
    }
  }

  std::optional<Colour> owner(Spot spot) const {
    if (board_.has_stone(spot)) return static_cast<Colour>(board_.at(spot));
    const bool black = board_.sides_with(spot, Cell::black) > 0;
    const bool white = board_.sides_with(spot, Cell::white) > 0;
    if (black == white) return std::nullopt;
    return black ? Colour::black : Colour::white;
  }

 private:
  // The standard's distributions differ from one library to the next; its engines do not.
  int below(int limit) {
    return static_cast<int>(random_() * static_cast<std::uint64_t>(limit) >> 32U);
  }
  bool chance(int percent) { return below(always) < percent; }
  Spot one_of(const Choices& choices) {
    return choices.size() == 0 ? no_spot : choices[below(choices.size())];
  }

  bool is_playable(Spot spot) const {
    return !settled_[spot] && board_.is_legal(spot, mover_) &&
           !fills_own_eye(board_, spot, mover_) && !is_wasted_sacrifice(board_, spot, mover_);
  }
  bool is_safe(Spot spot) const {
    return is_playable(spot) && board_.liberties_after<2>(spot, mover_).full();
  }

  Spot answer_to(Spot last) {
    // Now and then a kind of answer is passed over, so that a blind spot in it decides no game.
    Spot answer = one_of(rescues(last));
    if (answer == no_spot && chance(90)) answer = one_of(captures(last));
    if (answer == no_spot) answer = one_of(vital_points(last));
    if (answer == no_spot && chance(70)) answer = one_of(liberty_fights(last));
    if (answer == no_spot && chance(90)) answer = one_of(contact_moves(last));
    if (answer == no_spot && chance(50)) answer = one_of(blocks(last));
    return answer;
  }

  // A stone of each of the opponent's chains that touch this one.
  Spots<16> enemies_of(Spot stone) const {
    Spots<16> enemies;
    Spot member = stone;
    do {
      for (const int step : side_steps) {
        if (board_.at(member + step) == opponent(mover_)) enemies.add(board_.head(member + step));
      }
      member = board_.next_stone(member);
    } while (member != stone);
    return enemies;
  }

  void add_capture(Spot enemy, Choices& choices) const {
    if (board_.in_atari(enemy) && is_playable(board_.last_liberty(enemy))) {
      choices.add(board_.last_liberty(enemy));
    }
  }

  // Of the largest chain that the last move put in atari and that can be saved.
  Choices rescues(Spot last) const {
    Spot largest = no_spot;
    Choices best;
    for (const int step : side_steps) {
      const Spot side = last + step;
      if (board_.at(side) != mover_ || !board_.in_atari(side)) continue;
      if (largest != no_spot && board_.chain_size(side) <= board_.chain_size(largest)) continue;
      Choices choices;
      for (const Spot enemy : enemies_of(side)) add_capture(enemy, choices);
      const Spot liberty = board_.last_liberty(side);
      if (choices.size() == 0 && is_safe(liberty)) choices.add(liberty);
      if (choices.size() == 0) continue;
      largest = side;
      best = choices;
    }
    return best;
  }

  Choices captures(Spot last) const {
    Choices choices;
    add_capture(last, choices);
    return choices;
  }

  // Of our space that the last move entered, or of the opponent's that it enclosed.
  Choices vital_points(Spot last) const {
    Choices choices;
    const auto consider = [&](Spot inside, Cell owner) {
      const Spot vital = vital_point(board_, inside, owner);
      if (vital != no_spot && is_playable(vital)) choices.add(vital);
    };
    consider(last, mover_);
    for (const int step : side_steps) {
      if (board_.at(last + step) == Cell::empty) consider(last + step, opponent(mover_));
    }
    return choices;
  }

  // Ataris on a chain with two liberties, after which it cannot run to three.
  void add_ataris(Spot stone, Choices& choices) const {
    Spots<3> liberties;
    board_.add_liberties(stone, liberties);
    if (liberties.size() != 2) return;
    for (const int index : {0, 1}) {
      const int escape = board_.liberties_after<3>(liberties[1 - index], opponent(mover_)).size();
      if (escape < 3 && is_safe(liberties[index])) choices.add(liberties[index]);
    }
  }

  // Attacks the last move if it has two liberties, and defends the chains that it left with two.
  Choices liberty_fights(Spot last) const {
    Choices choices;
    add_ataris(last, choices);
    for (const int step : side_steps) {
      const Spot side = last + step;
      if (board_.at(side) != mover_) continue;
      Spots<3> liberties;
      board_.add_liberties(side, liberties);
      if (liberties.size() != 2) continue;
      for (const Spot enemy : enemies_of(side)) {
        add_capture(enemy, choices);
        add_ataris(enemy, choices);
      }
      for (const Spot liberty : liberties) {
        if (board_.liberties_after<3>(liberty, mover_).full() && is_playable(liberty)) {
          choices.add(liberty);
        }
      }
    }
    return choices;
  }

  Choices contact_moves(Spot last) const {
    Choices choices;
    for (const auto& steps : {side_steps, corner_steps}) {
      for (const int step : steps) {
        const Spot spot = last + step;
        if (board_.at(spot) == Cell::empty && is_contact_shape(board_, spot) && is_safe(spot)) {
          choices.add(spot);
        }
      }
    }
    return choices;
  }

  Choices blocks(Spot last) const {
    Choices choices;
    for (const int step : side_steps) {
      if (is_safe(last + step)) choices.add(last + step);
    }
    return choices;
  }

  Spot anywhere() {
    const int count = board_.empty_count();
    // Scanning on from a random place would favour the points that follow unplayable ones.
    std::array<Spot, spot_count> untried;
    for (int index = 0; index < count; ++index) untried[index] = board_.empty_spot(index);
    for (int left = count; left > 0; --left) {
      const Spot spot = std::exchange(untried[below(left)], untried[left - 1]);
      if (!is_playable(spot)) continue;
      // Whoever plays in a small eye space plays its vital point.
      for (const Cell owner : {mover_, opponent(mover_)}) {
        const Spot vital = vital_point(board_, spot, owner);
        if (vital != no_spot && is_playable(vital)) return vital;
      }
      return spot;
    }
    return no_spot;
  }

  QuickBoard board_;
  const SpotFlags& settled_;
  std::mt19937& random_;
  Cell mover_ = Cell::black;
};

}  // namespace

Grid<ByColour<int>> ownership(const Board& board) {
  StoneGrid proven(board.size());
  SpotFlags settled{};
  for (const Colour colour : both_colours) {
    for (const Point point : pass_alive(board, colour).territory) {
      proven[point] = colour;
      settled[spot_of(point)] = true;
    }
  }

  const QuickBoard start(board);
  const auto points = board.points();
  std::mt19937 random(seed);
  Grid<ByColour<int>> owned(board.size());
  for (int round = 0; round < playouts; ++round) {
    Playout playout(start, settled, random);
    // Two kos can be retaken in turn for ever.
    playout.run(both_colours[round % 2], 3 * static_cast<int>(points.size()));
    for (const Point point : points) {
      const auto owner = proven[point] ? proven[point] : playout.owner(spot_of(point));
      if (owner) ++owned[point][*owner];
    }
  }
  for (const Point point : points) {
    for (const Colour colour : both_colours) {
      owned[point][colour] = owned[point][colour] * always / playouts;
    }
  }
  return owned;
}

}  // namespace goband
