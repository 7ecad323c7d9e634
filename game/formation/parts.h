// The parts that a formation's code is made of, and where their stones lie.
#pragma once

#include <array>
#include <string_view>

namespace goband {

// Both are counted from 1: lines from the side's own edge, and from the edge at its end.
struct SideSpot {
  int depth = 0;
  int along = 0;

  bool operator==(const SideSpot&) const = default;
};

struct CornerPart {
  std::string_view code;
  SideSpot first;
  SideSpot second{};  // of an enclosure; otherwise its depth is 0
};

// In the order that decides which corner is written first.
inline constexpr auto corner_parts = std::to_array<CornerPart>({
    {"h", {4, 4}},          {"s", {3, 3}},         {"g", {5, 5}},          {">k", {3, 4}},
    {"<k", {4, 3}},         {">m", {3, 5}},        {"<m", {5, 3}},         {">ta", {4, 5}},
    {"<ta", {5, 4}},        {">o", {4, 6}},        {"<o", {6, 4}},         {"1", {3, 4}, {5, 3}},
    {"<1", {4, 3}, {3, 5}}, {"2", {3, 4}, {6, 3}}, {"<2", {4, 3}, {3, 6}}, {"3", {3, 4}, {5, 4}},
    {"<3", {4, 3}, {4, 5}}, {"4", {3, 4}, {6, 4}}, {"<4", {4, 3}, {4, 6}}, {"5", {4, 4}, {6, 3}},
    {"<5", {4, 4}, {3, 6}}, {"6", {4, 4}, {7, 3}}, {"<6", {4, 4}, {3, 7}}, {"7", {3, 5}, {5, 4}},
    {"<7", {5, 3}, {4, 5}},
});

struct MiddlePart {
  std::string_view code;
  SideSpot spot;  // from the bottom corner
};

inline constexpr auto middle_parts = std::to_array<MiddlePart>({
    {"~a", {3, 10}},
    {"~b", {3, 9}},
    {"~c", {3, 8}},
    {"~d", {4, 10}},
    {"~e", {4, 9}},
    {"~f", {5, 10}},
});

}  // namespace goband
