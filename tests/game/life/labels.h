// The life-and-death problems of the corpus, with the group and goal that problems.tsv gives each.
#pragma once

#include <algorithm>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "game/life/target.h"
#include "protocol/sgf/reader.h"
#include "protocol/text.h"
#include "tests/support/files.h"
#include "tests/support/pictures.h"

namespace goband {

struct LabelledProblem {
  std::filesystem::path path;
  std::string target_name;
  LifeProblem problem;
  LifeGoal goal = LifeGoal::unstated;
  std::set<Point> right{};  // first moves that lead to a line marked correct
  std::set<Point> wrong{};  // the tree's other first moves

  Fate fate() const { return goal == LifeGoal::ko ? Fate::ko : problem.aim(); }
};

inline void read_first_moves(const sgf::Tree& tree, LabelledProblem& labelled) {
  std::vector<bool> is_right(tree.nodes.size());
  for (int node = static_cast<int>(tree.nodes.size()) - 1; node > 0; --node) {
    is_right[node] = lower(tree.find(node, "C").value_or("")).contains("correct") ||
                     std::ranges::any_of(tree.children_of(node),
                                         [&](int child) -> bool { return is_right[child]; });
  }
  for (const int node : tree.children_of(0)) {
    for (const auto& property : tree.properties_of(node)) {
      const auto move = sgf::move_of(property, labelled.problem.board.size());
      if (move && move->point)
        (is_right[node] ? labelled.right : labelled.wrong).insert(*move->point);
    }
  }
}

inline std::vector<LabelledProblem> labelled_problems(const std::filesystem::path& folder) {
  std::vector<LabelledProblem> problems;
  std::istringstream table(contents_of(fixture("game/life/problems.tsv")));
  for (std::string row; std::getline(table, row);) {
    if (row.starts_with('#')) continue;
    const auto fields = words_of(row);
    const std::string text = contents_of(folder / fields.at(0));
    const sgf::Tree tree = sgf::parse_tree(text).value();
    const Record record = sgf::read_game(tree).value().record;
    const std::string target(fields.at(1));
    const Board board(record.size, record.setup);
    LabelledProblem labelled{
        folder / fields[0], target,
        life_problem(board, vertex(target, record.size), Colour::black).value(),
        fields.at(2) == "kill" ? LifeGoal::kill : LifeGoal::live};
    if (fields[2] == "ko") labelled.goal = LifeGoal::ko;
    read_first_moves(tree, labelled);
    problems.push_back(std::move(labelled));
  }
  return problems;
}

}  // namespace goband
