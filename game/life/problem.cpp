#include "game/life/problem.h"

#include <utility>

namespace goband {

std::string_view name_of(Fate fate) {
  constexpr std::string_view names[] = {"lives", "dies", "ko", "unknown"};
  return names[std::to_underlying(fate)];
}

std::optional<LifeProblem> LifeProblem::after(std::optional<Point> point) const {
  LifeProblem next = *this;
  next.to_play = opponent(to_play);
  next.ko_ban.reset();
  if (!point) return next;
  if (!board.size().contains(*point) || board.at(*point) || point == ko_ban) return std::nullopt;

  const Removal removal = board.removal_by(to_play, *point);
  if (!removal.sacrificed.empty()) return std::nullopt;
  next.board.place(to_play, *point, removal);
  if (removal.captured.size() == 1 &&
      next.board.removal_by(next.to_play, removal.captured[0]).captured == std::vector{*point}) {
    next.ko_ban = removal.captured[0];
  }
  return next;
}

std::optional<LifeProblem> life_problem(const Board& board, Point target, Colour to_play) {
  if (!board.size().contains(target) || !board.at(target)) return std::nullopt;
  return LifeProblem{board, target, *board.at(target), to_play};
}

}  // namespace goband
