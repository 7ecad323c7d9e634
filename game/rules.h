// Rules are independent options; the rule sets are named choices of them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "game/points.h"

namespace goband {

enum class Repetition : std::uint8_t { simple_ko, positional_superko, situational_superko };

enum class Counting : std::uint8_t {
  territory,             // with prisoners, and none in seki
  area,                  // stones and territory
  area_nothing_removed,  // every stone on the board is alive
};

enum class Suicide : std::uint8_t { forbidden, several_stones };

// What White gets for N handicap stones.
enum class Compensation : std::uint8_t { none, n, n_minus_one };

struct Rules {
  std::string_view name;
  Repetition repetition;
  Counting counting;
  Suicide suicide;
  Compensation compensation;
  Points komi;  // of an even game

  bool operator==(const Rules&) const = default;
};

std::span<const Rules> rule_sets();
const Rules& default_rules();

// Takes our names and those usual in SGF, such as "NZ" and "Tromp Taylor", in any letter case.
std::optional<Rules> rules_named(std::string_view name);

Points default_komi(const Rules& rules, int handicap);

}  // namespace goband
