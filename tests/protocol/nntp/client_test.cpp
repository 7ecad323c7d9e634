#include "protocol/nntp/client.h"

#include "tests/protocol/nntp/news_dialogue.h"

namespace goband {
namespace {

std::string opening_error(ScriptedConnection& server) {
  return peer_error_of([&] { NntpClient(server, {true, "me", "secret"}); });
}

TEST(NntpOpening, LogsInOnlyOnceTlsHasBegun) {
  ScriptedConnection server("201 ready\r\n");
  server.expect({{"MODE READER\r\n", "480 log in first\r\n"},
                 {"STARTTLS\r\n", "382 go on\r\n"},
                 {ScriptedConnection::handshake, ""},
                 {"AUTHINFO USER me\r\n", "381 more\r\n"},
                 {"AUTHINFO PASS secret\r\n", "281 welcome\r\n"},
                 {"MODE READER\r\n", "200 ok\r\n"}});
  EXPECT_EQ(opening_error(server), "no error");
  EXPECT_TRUE(server.is_finished());
}

TEST(NntpOpening, GoesNoFurtherWithoutStartTls) {
  ScriptedConnection server("200 ready\r\n");
  server.expect({{"MODE READER\r\n", "200 ok\r\n"}, {"STARTTLS\r\n", "500 What?\r\n"}});
  EXPECT_EQ(opening_error(server), "the server does not offer STARTTLS: 500 What?");
}

TEST(NntpOpening, RefusesPlainTextBehindTheReplyToStartTls) {
  ScriptedConnection server("200 ready\r\n");
  server.expect({{"MODE READER\r\n", "200 ok\r\n"}, {"STARTTLS\r\n", "382 go\r\n281 in\r\n"}});
  EXPECT_EQ(opening_error(server), "the server sent plain text where TLS should begin");
}

TEST(NntpOpening, NamesABadGreeting) {
  ScriptedConnection throttled("400 throttled\r\n");
  EXPECT_EQ(opening_error(throttled), "the server is not available: 400 throttled");
  ScriptedConnection other("* OK Dovecot\r\n");
  EXPECT_EQ(opening_error(other), "the server does not speak NNTP: * OK Dovecot");
}

TEST_F(NewsDialogue, AnUnknownGroupLeavesTheConnectionUsable) {
  server.expect({{"GROUP a\r\n", "411 No such group\r\n"}, {"GROUP b\r\n", "211 0 1 0 b\r\n"}});
  EXPECT_EQ(client.select("a").error(), "the server has no group a: 411 No such group");
  EXPECT_TRUE(client.select("b").value().is_empty());
}

TEST_F(NewsDialogue, EachAnswerToAnEmptyRangeMeansNothingNew) {
  server.expect({{"OVER 501-502\r\n", "423 No articles in 501-502\r\n"},
                 {"OVER 501-502\r\n", "500 What?\r\n"},
                 {"XOVER 501-502\r\n", "224 Overview follows\r\n.\r\n"},
                 {"XOVER 501-502\r\n", "420 No article(s) selected\r\n"}});
  for (int answer = 0; answer < 3; ++answer) EXPECT_TRUE(client.overview(501, 502).empty());
}

TEST_F(NewsDialogue, DotsAreStuffedOnTheWireAndReadBackAsWritten) {
  const std::string text = "Subject: s\n\n. . X O .\n.\nend\n";
  const std::string wire = "Subject: s\r\n\r\n.. . X O .\r\n..\r\nend\r\n.\r\n";
  server.expect({{"POST\r\n", "340 send\r\n"},
                 {wire, "240 ok\r\n"},
                 {"ARTICLE 1\r\n", "220 1 <a@b>\r\n" + wire}});
  client.post(text);
  std::string read_back;
  client.fetch({{{1}}}, [&](const Article& article) { read_back = article.raw; });
  EXPECT_EQ(read_back, text);
}

TEST_F(NewsDialogue, AnOversizedArticleIsMarkedAndTheNextIsWhole) {
  const std::string huge(std::size_t{26} << 20U, 'x');
  server.expect({{"ARTICLE 1\r\nARTICLE 2\r\n", "220 1 <a@b>\r\nFrom: a@b\r\n\r\n" + huge +
                                                    "\r\n.\r\n220 2 <c@d>\r\nsmall\r\n.\r\n"}});
  std::vector<Article> articles;
  client.fetch({{{1}, {2}}}, [&](Article article) { articles.push_back(std::move(article)); });
  ASSERT_EQ(articles.size(), 2U);
  EXPECT_TRUE(articles[0].is_too_big);
  EXPECT_EQ(articles[0].raw, "From: a@b\n\n");
  EXPECT_EQ(articles[1].raw, "small\n");
}

TEST_F(NewsDialogue, AnArticleThatIsCutOffIsNotHandedOver) {
  server.expect({{"ARTICLE 1\r\n", "220 1 <a@b>\r\nFrom: a@b\r\n\r\nD1"}});
  EXPECT_THROW(client.fetch({{{1}}}, [](const Article&) { ADD_FAILURE(); }), PeerError);
}

}  // namespace
}  // namespace goband
