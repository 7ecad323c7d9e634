#include "daemon/referee/sitting.h"

#include "daemon/replies/words.h"

namespace goband {

std::string Sitting::name(Colour colour) const {
  if (game.seats[colour]) return circumstances.name_of_player(*game.seats[colour]);
  if (!game.names[colour].empty()) return excerpt(game.names[colour], 40);
  return std::string(game.phase == Phase::finished ? name_of(colour) : words::anyone);
}

std::string Sitting::player(Colour colour) const {
  if (!game.seats[colour] || game.is_relayed()) return std::string(name_of(colour));
  return fmt::format(words::player, name_of(colour), name(colour));
}

std::string Sitting::text_of(std::optional<Point> point) const {
  return point_text(point, game.terms.size, game.terms.numbering);
}

std::string Sitting::text_of(const std::vector<Point>& points) const {
  std::string list;
  for (const Point point : points) list.append(list.empty() ? "" : ", ").append(text_of(point));
  return list;
}

std::optional<Point> Sitting::point_of(const std::optional<WrittenPoint>& written) const {
  if (!written) return std::nullopt;
  return written->on(game.terms.size, game.terms.numbering);
}

bool Sitting::is_engine(Colour colour) const {
  return game.seats[colour] && circumstances.is_engine(*game.seats[colour]);
}

}  // namespace goband
