#include "game/life/answer_tree.h"

#include <algorithm>
#include <utility>

namespace goband {

int AnswerTree::add(int parent, Move move) {
  if (const auto known = child(parent, move)) return *known;
  const int node = static_cast<int>(nodes_.size());
  nodes_.push_back({move, parent});
  nodes_[parent].children.push_back(node);
  return node;
}

void AnswerTree::annotate(int node, AnswerMark mark, const std::string& comment) {
  if (node == root) return;
  if (mark != AnswerMark::none) nodes_[node].mark = mark;
  if (!comment.empty()) nodes_[node].comment = comment;
  has_right_marks_ |= mark >= AnswerMark::good_move;
}

// On the node, or where its main line ends.
bool AnswerTree::is_marked_wrong(int node) const {
  if (at(node).mark == AnswerMark::wrong) return true;
  while (!at(node).children.empty()) node = at(node).children.front();
  return at(node).mark == AnswerMark::wrong;
}

void AnswerTree::mark_first_choices() {
  std::vector<std::pair<int, bool>> waiting = {{root, true}};
  while (!waiting.empty()) {
    const auto [node, is_readers_turn] = waiting.back();
    waiting.pop_back();
    std::vector<int>& children = nodes_[node].children;
    if (children.empty() && node != root) nodes_[node].mark = AnswerMark::right;
    if (!is_readers_turn) {
      for (const int child : children) waiting.emplace_back(child, true);
      continue;
    }
    const auto is_wrong = [this](int child) { return is_marked_wrong(child); };
    const auto first = std::ranges::find_if_not(children, is_wrong);
    if (first == children.end()) continue;
    const int chosen = *first;
    std::erase_if(children, [&](int child) { return child != chosen && !is_wrong(child); });
    waiting.emplace_back(chosen, false);
  }
}

void AnswerTree::settle() {
  if (!has_right_marks_) mark_first_choices();
  for (auto node = std::ssize(nodes_) - 1; node > root; --node) {
    nodes_[node].leads_right |= nodes_[node].mark >= AnswerMark::good_move;
    nodes_[nodes_[node].parent].leads_right |= nodes_[node].leads_right;
  }
}

std::optional<int> AnswerTree::child(int node, Move move) const {
  for (const int child : at(node).children) {
    if (at(child).move == move) return child;
  }
  return std::nullopt;
}

std::optional<int> AnswerTree::first_right_child(int node) const {
  for (const int child : at(node).children) {
    if (at(child).leads_right) return child;
  }
  return std::nullopt;
}

bool AnswerTree::ends_right(int node) const {
  return at(node).mark == AnswerMark::right || (at(node).leads_right && !first_right_child(node));
}

std::vector<Move> AnswerTree::solution() const {
  std::vector<Move> line;
  for (auto node = first_right_child(root); node; node = first_right_child(*node)) {
    line.push_back(at(*node).move);
  }
  return line;
}

}  // namespace goband
