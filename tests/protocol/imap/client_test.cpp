#include "protocol/imap/client.h"

#include <gtest/gtest.h>

#include "tests/protocol/scripted_connection.h"

namespace goband {
namespace {

using namespace std::chrono_literals;

class ImapDialogue : public testing::Test {
 protected:
  void TearDown() override { EXPECT_TRUE(server.is_finished()); }

  // The next command is g5.
  ImapClient examined(const std::string& capabilities) {
    server.expect(
        {{"g1 CAPABILITY\r\n", "* CAPABILITY IMAP4rev1\r\ng1 OK\r\n"},
         {R"(g2 LOGIN "me" "a\"b\\")"
          "\r\n",
          "g2 OK\r\n"},
         {"g3 CAPABILITY\r\n", "* CAPABILITY " + capabilities + "\r\ng3 OK\r\n"},
         {"g4 EXAMINE \"INBOX\"\r\n", "* 2 EXISTS\r\n* OK [UIDVALIDITY 7] x\r\ng4 OK\r\n"}});
    ImapClient client(server, {false, "me", R"(a"b\)"});
    EXPECT_EQ(client.examine("INBOX"), 7U);
    return client;
  }

  ScriptedConnection server{"* OK ready\r\n"};
};

TEST(ImapOpening, SendsNoPasswordWithoutStartTls) {
  for (const auto& [greeting, offer] : {std::pair("* OK\r\n", ""), {"* PREAUTH\r\n", "STARTTLS"}}) {
    ScriptedConnection server(greeting);
    server.expect({{"g1 CAPABILITY\r\n", std::string("* CAPABILITY ") + offer + "\r\ng1 OK\r\n"}});
    EXPECT_EQ(peer_error_of([&] { ImapClient(server, {true, "me", "pw"}); }),
              "the server does not offer STARTTLS");
  }
}

TEST(ImapSyntax, EncodesMailboxNames) {
  EXPECT_EQ(imap_mailbox_name("a&b/台北/日本語"), "a&-b/&U,BTFw-/&ZeVnLIqe-");
  EXPECT_EQ(imap_mailbox_name("😀"), "&2D3eAA-");
}

TEST_F(ImapDialogue, TheLastMailIsNotListedAgain) {
  auto client = examined("");
  server.expect({{"g5 UID FETCH 10:* (UID RFC822.SIZE)\r\n",
                  "* 2 FETCH (UID 9 RFC822.SIZE 44)\r\ng5 OK\r\n"}});
  EXPECT_TRUE(client.list_after(9).empty());
}

TEST_F(ImapDialogue, FetchesWhateverTheOrderAndWhateverTheMailSays) {
  auto client = examined("");
  server.expect(
      {{"g5 UID FETCH 3,4,5 (UID INTERNALDATE BODY.PEEK[]<0.26214401>)\r\n",
        "* 2 FETCH (BODY[]<0> {16}\r\ng5 OK\r\nUID 3 {1} UID 5)\r\n"
        "* 1 FETCH (UID 3 FLAGS (\\Seen))\r\n"
        "* 1 FETCH (UID 3 INTERNALDATE \" 1-Jan-1970 01:00:09 +0100\" BODY[] \"a \\\"b\")\r\n"
        "* 3 FETCH (UID 4 BODY[]<0> NIL)\r\ng5 OK\r\n"}});
  const auto mails = client.fetch({{{3}, {4}, {5}}});
  ASSERT_EQ(mails.size(), 2U);
  EXPECT_EQ(mails[0].raw, "a \"b");
  EXPECT_EQ(mails[0].time, Time(9s));
  EXPECT_EQ(mails[1].uid, 5U);
  EXPECT_EQ(mails[1].raw, "g5 OK\nUID 3 {1}");
}

TEST_F(ImapDialogue, IdlesOnlyUntilThereIsMail) {
  auto client = examined("IDLE");
  server.expect({{"g5 IDLE\r\n", "+ idling\r\n* 3 EXISTS\r\n"}, {"DONE\r\n", "g5 OK\r\n"}});
  EXPECT_TRUE(client.idle(1h));
  EXPECT_TRUE(client.idle(1h));  // without a word: that mail is still to be read
}

TEST_F(ImapDialogue, SaysSoIfItCannotIdle) { EXPECT_FALSE(examined("").idle(1h)); }

}  // namespace
}  // namespace goband
