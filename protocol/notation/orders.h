// What a sender asks of the referee. An order is a whole line of their own text.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/notation/move_line.h"
#include "protocol/notation/orders_new_game.h"

namespace goband {

enum class Verb : std::uint8_t {
  new_game,
  accept,
  decline,
  cancel,
  undo,
  dead,
  alive,
  resume,
  plan,  // if ... then ...
  try_out,
  board,
  record,
  sgf,
  watch,
  unwatch,
  games,
  offers,
  ratings,
  help,
  formation,
  vacation,
  set,
  stop,
  start,
  confirm,
  yes,
  disavow,
  link,
  key,
  problem,
  solution,
};

struct Order {
  Verb verb = Verb::help;
  std::string line{};  // as written
  // What follows the verb, for those that take it.
  std::vector<std::optional<WrittenPoint>> points{};  // none is a pass
  std::optional<int> number{};
  std::vector<std::string> words{};  // in lower case
  NewGame options{};
  std::string fault{};  // why it cannot be obeyed as written
};

struct Orders {
  std::vector<WrittenMove> moves{};
  std::vector<WrittenPoint> run{};  // several points on a line, which only place a handicap
  std::vector<Order> others{};
  // Lines that begin like an order and are none. They are chat, unless nothing else is said.
  std::vector<Order> doubtful{};

  std::vector<int> games_named{};       // by "game 12", alone or beside an order
  std::optional<int> game_mentioned{};  // in a sentence
  std::optional<int> move_named{};      // by "game 12 move 58"
  bool has_heading = false;             // "Game 12: ..." as our own messages put it

  std::vector<std::string> lines{};  // those that hold an order
  std::vector<std::string> chat{};   // the other lines, with an empty one for each gap

  bool empty() const { return moves.empty() && others.empty(); }
  const Order* find(Verb verb) const {
    const auto found = std::ranges::find(others, verb, &Order::verb);
    return found == others.end() ? nullptr : &*found;
  }
};

// Further orders in a message are left unread, and the last that is read says so as its fault.
constexpr std::size_t max_orders = 100;

Orders read_orders(std::string_view own_text);

// One line, without any "game 12". A doubtful order comes back with `is_doubtful` set.
struct OrderLine {
  Order order{};
  bool is_doubtful = false;
};
std::optional<OrderLine> read_order_line(std::string_view line);

}  // namespace goband
