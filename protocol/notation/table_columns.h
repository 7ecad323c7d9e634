// The columns under a table's heading. People do not keep to them, so they settle only plain cases.
#pragma once

#include <optional>
#include <string_view>

#include "protocol/notation/move_row.h"

namespace goband {

class TableColumns {
 public:
  explicit TableColumns(std::string_view heading);  // for which is_table_heading holds

  // Corrects each row, in order, by where its parts stand in its line.
  void place(std::string_view line, MoveRow& row);

 private:
  void keep_note_apart(std::string_view line, MoveRow& row) const;

  Colour left_ = Colour::black;
  std::size_t right_start_ = 0;
  std::optional<std::size_t> notes_start_;
  bool has_row_ = false;
};

}  // namespace goband
