#include "game/scoring/territory.h"

#include <gtest/gtest.h>

#include <set>

#include "tests/support/files.h"

namespace goband {
namespace {

// The lines that follow a heading such as "BOARD:", up to the next one.
std::vector<std::string> section(const std::string& file, const std::string& heading) {
  std::istringstream lines(file.substr(file.find(heading) + heading.size()));
  std::vector<std::string> rows;
  for (std::string row; lines >> row && row.back() != ':';) rows.push_back(row);
  return rows;
}

bool agrees(const std::string& file) {
  const auto rows = section(file, "BOARD:");
  const auto answer = section(file, "TERRITORY:");
  const Size size{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
  StoneGrid stones(size);
  StoneGrid living(size);
  Stones expected;
  for (const Point point : points_of(size)) {
    const char glyph = rows[point.row][point.column];
    if (glyph != '.') stones[point] = glyph == 'x' || glyph == 'b' ? Colour::black : Colour::white;
    if (glyph == 'x' || glyph == 'o') living[point] = stones[point];
    if (answer[point.row][point.column] == 'z') expected.black.push_back(point);
    if (answer[point.row][point.column] == 'a') expected.white.push_back(point);
  }
  return japanese_territory(stones, living) == expected;
}

TEST(Territory, AgreesWithGoscorerExceptWhereTheManualSays) {
  const auto folder = corpus("scoring/seki");
  if (!folder) GTEST_SKIP() << "GOBAND_CORPUS is not set";
  int boards = 0;
  std::set<std::string> differing;
  for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
    if (entry.path().extension() != ".txt") continue;
    ++boards;
    if (!agrees(contents_of(entry.path()))) differing.insert(entry.path().stem());
  }
  EXPECT_EQ(boards, 91);
  EXPECT_EQ(differing, (std::set<std::string>{
                           "test_7pteyes", "test_8pteyes", "test_lgroups_and_rectanglelikes6",
                           "test_three_way_pokes", "test_various_eyefillings2c"}));
}

}  // namespace
}  // namespace goband
