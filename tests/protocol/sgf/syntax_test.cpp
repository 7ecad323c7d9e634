#include "protocol/sgf/syntax.h"

#include <gtest/gtest.h>

namespace goband::sgf {
namespace {

std::string nested(int depth) {
  std::string text = "(;FF[4]";
  for (int level = 0; level < depth; ++level) text += "(;C[x]";
  return text + std::string(depth + 1, ')');
}

TEST(SgfSyntax, CountsRunsOfBackslashes) {
  EXPECT_EQ(parse_tree(R"((;C[\\];B[aa];W[bb]))")->nodes.size(), 3U);
  EXPECT_EQ(parse_tree(R"((;C[\];B[aa];W[bb]))")->nodes.size(), 2U);
  EXPECT_EQ(unescape("a\\]\\\\ soft\\\r\nbreak\r\nhard"), "a]\\ softbreak\nhard");
}

TEST(SgfSyntax, KeepsVariationsInOrder) {
  const auto tree = parse_tree("(;GaMe[1](;N[a];N[b])(;N[c]))(;N[next])");
  EXPECT_EQ(tree->find(0, "GM"), "1");
  EXPECT_EQ(tree->children_of(0), (std::vector{1, 3}));
  EXPECT_EQ(tree->find(3, "N"), "c");
  EXPECT_TRUE(tree->text.ends_with("N[c]))"));
  EXPECT_TRUE(tree->repairs.empty());
}

TEST(SgfSyntax, RepairsAndSaysSo) {
  const std::pair<const char*, const char*> cases[] = {
      {";GM[1];B[aa])", "the opening bracket is missing"},
      {"(;GM[1];B[aa]\n\nOr W[bb] next.", "the closing bracket is missing"},
      {"(GM[1];B[aa])", "a node lacks its semicolon"},
      {"(;C[Ivo [3k]: (hello)];B[aa])", "a bracket inside a value is not escaped"},
      {"(;GM[1] ? ;B[aa])", "text that is no SGF was skipped"},
      {"(;GM[1];B[aa]C[cut", "the last value is cut short and was left out"}};
  for (const auto& [text, repair] : cases) {
    ASSERT_EQ(find_tree(text), 0U) << text;
    const auto tree = parse_tree(text);
    ASSERT_EQ(tree->nodes.size(), 2U) << text;
    EXPECT_EQ(tree->properties_of(1).size(), 1U) << text;
    EXPECT_EQ(tree->repairs.at(0).what, repair);
  }
}

TEST(SgfSyntax, JoinsANameThatAMailerBroke) {
  EXPECT_EQ(parse_tree("(;A\nB[aa])")->find(0, "AB"), "aa");
}

TEST(SgfSyntax, FindsATreeWithAnEmptyRootAndTakesNoBreakSpaces) {
  EXPECT_EQ(find_tree("So: ( ; (;B[aa])(;B[bb]))"), 4U);
  EXPECT_TRUE(parse_tree("(;GM[1]\u00A0SZ[9])")->repairs.empty());
}

TEST(SgfSyntax, FindsNoTreeInProse) {
  EXPECT_EQ(find_tree("Nice (;) as in (RFC[1]) or (see B[aa])"), std::string_view::npos);
}

TEST(SgfSyntax, LimitsNesting) {
  EXPECT_TRUE(parse_tree(nested(max_nesting)));
  EXPECT_EQ(parse_tree(nested(max_nesting + 1)).error(), "variations nest more than 10000 deep");
}

}  // namespace
}  // namespace goband::sgf
