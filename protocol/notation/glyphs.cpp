#include <fmt/core.h>

#include <algorithm>

#include "game/handicap.h"
#include "protocol/notation/diagram.h"
#include "protocol/text.h"

namespace goband {
namespace {

class Glyphs {
 public:
  explicit Glyphs(const std::vector<Cell>& cells) : cells_(cells) {}

  std::ptrdiff_t count(std::string_view glyphs) const {
    return std::ranges::count_if(cells_, [&](Cell cell) { return glyphs.contains(cell.glyph); });
  }

  // An asterisk is a star point in some drawings and a black stone in others.
  std::expected<bool, std::string> is_asterisk_black(Size size) const {
    std::vector<Point> stars = fixed_handicap(size, max_fixed_handicap(size));
    stars.push_back({size.width / 2, size.height / 2});
    const bool is_off_star = std::ranges::any_of(cells_, [&](Cell cell) {
      return cell.glyph == '*' && std::ranges::find(stars, cell.point) == stars.end();
    });
    const bool has_other_black = count("Xx@#") > 0;
    if (is_off_star && has_other_black) return std::unexpected("* is neither stone nor star point");
    if (is_off_star) return true;
    if (count("*") == 0 || has_other_black || count("+") > count(".")) return false;
    if (count("+,") > 0) return true;
    if (count("Oo") == 0) return false;
    return std::unexpected("* could be a black stone or a star point");
  }

 private:
  const std::vector<Cell>& cells_;
};

}  // namespace

std::expected<void, std::string> read_glyphs(const std::vector<Cell>& cells, Diagram& diagram) {
  const Glyphs glyphs(cells);
  const auto is_asterisk_black = glyphs.is_asterisk_black(diagram.position.size);
  if (!is_asterisk_black) return std::unexpected(is_asterisk_black.error());

  // Beside digits and another glyph for Black, one X is the Roman ten.
  const bool is_x_ten = glyphs.count("X") == 1 && glyphs.count("@#") > 0 && glyphs.count("9") > 0;
  std::string black = *is_asterisk_black ? "*" : "";
  for (const char& glyph : std::string_view(is_x_ten ? "x@#" : "Xx@#")) {
    if (glyphs.count({&glyph, 1}) > 0) black += glyph;
  }
  if (black.size() > 1 || (glyphs.count("O") > 0 && glyphs.count("o") > 0)) {
    return std::unexpected("it has more than two kinds of stone");
  }
  for (const auto [point, glyph] : cells) {
    if (black.contains(glyph)) {
      diagram.position.stones.black.push_back(point);
    } else if (glyph == 'O' || glyph == 'o') {
      diagram.position.stones.white.push_back(point);
    } else if (is_digit(glyph) || glyph == 'X') {
      diagram.numbered.push_back(point);
    } else if (!std::string_view(".+-|*,").contains(glyph) && (glyph < 'a' || glyph > 'z')) {
      return std::unexpected(fmt::format("\"{}\" is neither a stone nor an empty point", glyph));
    }
  }
  return {};
}

}  // namespace goband
