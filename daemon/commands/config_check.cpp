#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "daemon/commands/command.h"
#include "daemon/game_json.h"

namespace goband {
namespace {

class ConfigCheck : public Command {
 public:
  int run(const Context& context) override {
    const Config config = context.config();
    std::vector<std::string> sources;
    for (const NewsSettings& news : config.news) {
      for (const Group& group : news.groups) {
        sources.push_back(fmt::format("{}/{}", news.server.url, group.name));
      }
    }
    for (const MailIn& source : config.mail_in) sources.push_back(name_of(source));
    if (context.json) {
      fmt::print("{}\n", json_line({{"address", config.address},
                                    {"data", config.data.string()},
                                    {"sources", sources}}));
      return 0;
    }
    fmt::print("The settings are valid.\nAddress: {}\nData:    {}\n", config.address,
               config.data.string());
    for (const std::string& source : sources) fmt::print("Reads:   {}\n", source);
    if (!config.mail_out)
      fmt::print("There is no mail.out, so mail to players waits in the outbox.\n");
    return 0;
  }
};

const bool registered = register_command<ConfigCheck>("config check", "Check the settings");

}  // namespace
}  // namespace goband
