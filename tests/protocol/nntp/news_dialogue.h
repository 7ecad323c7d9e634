// An NNTP client that has been greeted by a scripted server.
#pragma once

#include <gtest/gtest.h>

#include "protocol/nntp/client.h"
#include "tests/protocol/scripted_connection.h"

namespace goband {

class NewsDialogue : public testing::Test {
 protected:
  void TearDown() override { EXPECT_TRUE(server.is_finished()); }

  static Connection& greeting(ScriptedConnection& server) {
    server.expect({{"MODE READER\r\n", "200 ok\r\n"}});
    return server;
  }

  ScriptedConnection server{"200 ready\r\n"};
  NntpClient client{greeting(server), {}};
};

}  // namespace goband
