// A setter's variations. The reader moves first, and the colours alternate.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "game/point.h"

namespace goband {

enum class AnswerMark : std::uint8_t {
  none,
  wrong,
  good_move,  // as right, but the line goes on if it is marked further down
  right,
};

class AnswerTree {
 public:
  struct Node {
    Move move{};
    int parent = 0;
    AnswerMark mark = AnswerMark::none;
    std::string comment{};
    std::vector<int> children{};
    bool leads_right = false;  // it is marked right, or a node below it is
  };
  static constexpr int root = 0;

  // A move that is there already is not added again.
  int add(int parent, Move move);
  void annotate(int node, AnswerMark mark, const std::string& comment);
  // Call this once all is added. If nothing is marked right, the reader's first choice at each
  // turn that is not marked wrong is taken to be, and the unmarked choices are dropped.
  void settle();

  bool empty() const { return !nodes_[root].leads_right; }
  bool has_right_marks() const { return has_right_marks_; }
  const Node& at(int node) const { return nodes_[node]; }
  std::optional<int> child(int node, Move move) const;
  std::optional<int> first_right_child(int node) const;
  bool ends_right(int node) const;
  // The first line that ends right.
  std::vector<Move> solution() const;

 private:
  bool is_marked_wrong(int node) const;
  void mark_first_choices();

  std::vector<Node> nodes_{1};  // children follow parents
  bool has_right_marks_ = false;
};

}  // namespace goband
