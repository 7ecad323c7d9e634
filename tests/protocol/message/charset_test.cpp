#include "protocol/message/charset.h"

#include <gtest/gtest.h>

#include <random>

namespace goband {
namespace {

using namespace std::string_view_literals;

TEST(Charset, KnowsValidUtf8) {
  EXPECT_TRUE(is_valid_utf8("plain, and more than a word of it: 黑 ü 😀"));
  for (const auto* bad : {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "12345678\xE9\xBB"}) {
    EXPECT_FALSE(is_valid_utf8(bad));
  }
}

TEST(Charset, GuessesShortUndeclaredText) {
  EXPECT_EQ(to_utf8("\xBA\xDA"), "黑");
  EXPECT_EQ(to_utf8("(;GM[1]PB[\xBA\xDA])"), "(;GM[1]PB[黑])");
  EXPECT_EQ(to_utf8("M\xFCller"), "Müller");
  EXPECT_EQ(to_utf8("Concei\xE7\xE3o"), "Conceição");
  EXPECT_EQ(to_utf8("\x93"
                    "D4\x94 \x96 it\x92s mine"),
            "“D4” – it’s mine");
  EXPECT_EQ(to_utf8("\x88\xE4\x8E\x52\x97\x54\x91\xBE"), "井山裕太");
  EXPECT_EQ(to_utf8("\x1B$B9u\x1B(B"), "黒");
}

TEST(Charset, FollowsADeclarationThatFits) {
  EXPECT_EQ(to_utf8("\xC8\xE6", "ks_c_5601-1987"), "흑");
  EXPECT_EQ(to_utf8("\xC2\xBD", "GB2312"), "陆");
  EXPECT_EQ(to_utf8("\xC7\xCF", "KOI8-R"), "го");
  EXPECT_EQ(to_utf8("\x8D\x95\\", "Shift_JIS"), "黒\\");
  EXPECT_EQ(to_utf8("+AOk-", "utf-7"), "é");
}

TEST(Charset, DropsADeclarationThatDoesNot) {
  EXPECT_EQ(to_utf8("Müller", "iso-8859-1"), "Müller");
  EXPECT_EQ(to_utf8("黑", "gb2312"), "黑");
  EXPECT_EQ(to_utf8("M\xFCller", "utf-8"), "Müller");
  EXPECT_EQ(to_utf8("M\xFCller", "no-such"), "Müller");
  EXPECT_EQ(to_utf8("D4 D5", "utf-16"), "D4 D5");
}

TEST(Charset, ReadsMarksAndWideText) {
  EXPECT_EQ(to_utf8("\xEF\xBB\xBF"
                    "D4",
                    "gbk"),
            "D4");
  EXPECT_EQ(to_utf8("\xFF\xFE"
                    "D\0"
                    "4\0"sv),
            "D4");
  EXPECT_EQ(to_utf8("\xFE\xFF\0D\0"
                    "4"sv),
            "D4");
  EXPECT_EQ(to_utf8("D\0"
                    "4\0"sv),
            "D4");
}

TEST(Charset, RepairsBrokenUtf8) { EXPECT_EQ(to_utf8("黑白\xE9]"), "黑白\uFFFD]"); }

TEST(Charset, AlwaysGivesValidUtf8) {
  std::mt19937 random(1983);
  for (const auto* charset : {"", "utf-8", "utf-16", "utf-7", "gbk", "ucs-4", "latin1"}) {
    for (std::size_t length = 0; length < 40; ++length) {
      std::string bytes(length, ' ');
      for (char& byte : bytes) byte = static_cast<char>(random());
      EXPECT_TRUE(is_valid_utf8(to_utf8(bytes, charset)));
    }
  }
}

TEST(Charset, FoldsWhatPhonesSubstitute) {
  EXPECT_EQ(fold_to_ascii("Ｄ４\u00A014–R\u200B “it’s”\u3000黑\n"), "D4 14-R \"it's\" 黑\n");
}

}  // namespace
}  // namespace goband
