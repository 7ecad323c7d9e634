#include "game/rules.h"

#include <array>
#include <cctype>
#include <string>
#include <utility>

namespace goband {
namespace {

using enum Repetition;
using enum Counting;
using enum Suicide;
using enum Compensation;

constexpr std::array<Rules, 7> presets = {{
    {"japanese", simple_ko, territory, forbidden, none, {650}},
    {"korean", simple_ko, territory, forbidden, none, {650}},
    {"chinese", positional_superko, area, forbidden, n, {750}},
    {"aga", situational_superko, area, forbidden, n_minus_one, {750}},
    {"bga", situational_superko, area, forbidden, n_minus_one, {750}},
    {"new-zealand", situational_superko, area, several_stones, none, {700}},
    {"tromp-taylor", positional_superko, area_nothing_removed, several_stones, none, {750}},
}};

constexpr std::pair<std::string_view, std::string_view> aliases[] = {
    {"jp", "japanese"}, {"kr", "korean"},     {"cn", "chinese"},     {"american", "aga"},
    {"british", "bga"}, {"nz", "newzealand"}, {"tt", "tromptaylor"},
};

std::string letters_of(std::string_view name) {
  std::string letters;
  for (const unsigned char c : name) {
    if (c != ' ' && c != '-' && c != '_') letters += static_cast<char>(std::tolower(c));
  }
  return letters;
}

}  // namespace

std::span<const Rules> rule_sets() { return presets; }

const Rules& default_rules() { return presets.front(); }

std::optional<Rules> rules_named(std::string_view name) {
  std::string wanted = letters_of(name);
  for (const auto& [alias, meaning] : aliases) {
    if (wanted == alias) wanted = meaning;
  }
  for (const Rules& rules : presets) {
    if (letters_of(rules.name) == wanted) return rules;
  }
  return std::nullopt;
}

Points default_komi(const Rules& rules, int handicap) {
  return handicap > 0 ? Points{50} : rules.komi;
}

}  // namespace goband
