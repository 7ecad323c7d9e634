// Moves and stones that a text lists, before it is known on what board they stand.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "protocol/notation/findings.h"
#include "protocol/notation/move_line.h"

namespace goband {

struct MoveList {
  RecordForm form = RecordForm::numbered_list;
  // Never empty. Their numbers are all there and run on; their lines count from 0.
  std::vector<WrittenMove> moves{};
  // From the heading of the goban program's files.
  std::optional<int> lines{};
  std::optional<int> handicap{};
  ByColour<std::vector<WrittenPoint>> stones{};
};

// The 1983 table, numbered lists and Ishi.
std::vector<MoveList> read_numbered_moves(Lines& lines, Findings& findings);

// "R16 R4 D3 C5", on one line or many.
std::vector<MoveList> read_bare_runs(const Lines& lines);

struct StoneList {
  std::size_t first_line = 0;
  std::size_t last_line = 0;
  ByColour<std::vector<WrittenPoint>> stones{};
};

// "Black at: C3 C4" and Ishi's "SETUP B D4".
std::vector<StoneList> read_stone_lists(Lines& lines, Findings& findings);

}  // namespace goband
