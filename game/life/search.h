// Depth-first proof-number search of a fight.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "game/life/arena.h"
#include "game/life/table.h"

namespace goband {

class ProofSearch {
 public:
  explicit ProofSearch(std::stop_token stop) : stop_(std::move(stop)) {}

  // None if nodes() reaches the limit first, or a stop is requested. Asking again resumes.
  std::optional<Role> winner(const Arena& arena, const Fight& fight, std::int64_t node_limit);
  // The positions examined so far, in all fights.
  std::int64_t nodes() const { return nodes_; }
  // How many of them this fight took, if that is still remembered.
  std::int64_t work_on(const Arena& arena, const Fight& fight) const;

 private:
  static constexpr int max_depth = 250;

  struct Node {
    Fight fight{};
    std::uint64_t key = 0;
    ProofNumbers numbers{};
    // A win for the defender may rest on repeating a position of the present line. This is the
    // least depth of those: such a win holds for this line only, and stays out of the table.
    int repeats = max_depth;
  };

  void assess(Node& node) const;
  void expand(const Node& node, std::vector<Node>& children);
  void explore(Node& node, ProofNumbers limits);
  bool must_stop() const { return nodes_ >= node_limit_ || stop_.stop_requested(); }

  std::stop_token stop_;
  ProofTable table_;
  const Arena* arena_ = nullptr;
  std::int64_t nodes_ = 0;
  std::int64_t node_limit_ = 0;
  std::vector<std::uint64_t> line_;
  std::vector<std::vector<Node>> children_by_depth_{max_depth};
};

}  // namespace goband
