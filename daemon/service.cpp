#include "daemon/service.h"

namespace goband {
namespace {

// A news link lists its sources in the order of its groups.
std::map<std::string, Scope> scopes_of(const Config& config,
                                       const std::vector<std::unique_ptr<Link>>& links) {
  std::map<std::string, Scope> scopes;
  for (const auto& link : links) {
    const auto news = std::ranges::find_if(config.news, [&](const NewsSettings& settings) {
      return settings.server.url == link->name();
    });
    const auto sources = link->sources();
    for (std::size_t index = 0; index < sources.size(); ++index) {
      scopes[sources[index]] =
          news == config.news.end() ? Scope::mail() : Scope::newsgroup(news->groups.at(index).name);
    }
  }
  return scopes;
}

}  // namespace

Service::Service(const Config& config, Uptime::Run run)
    : workplace_(config),
      mail_room_(workplace_),
      links_(make_links(workplace_.config, mail_room_)),
      desk_(workplace_) {
  workplace_.uptime.emplace(scopes_of(config, links_), run);
  workplace_.wake_link = [this](const std::string& name) {
    for (const auto& link : links_) {
      if (link->name() == name) link->wake();
    }
  };
  workplace_.transact([](Office& office) {
    clear_link_states(office.store);
    reroute_orphans(office.store, office.config);
  });
}

Service::~Service() {
  for (std::jthread& thread : threads_) thread.request_stop();
  threads_.clear();
}

void Service::start() {
  threads_.emplace_back([this](const std::stop_token& stop) { desk_.run(stop); });
  for (const auto& link : links_) {
    threads_.emplace_back([&link](const std::stop_token& stop) { link->run(stop); });
  }
}

void Service::wake() {
  workplace_.wake_desk();
  for (const auto& link : links_) link->wake();
}

bool Service::run_once() {
  bool is_well = true;
  for (const auto& link : links_) is_well &= link->read_to_end();
  desk_.run_once();
  for (const auto& link : links_) is_well &= link->send_due();
  return is_well;
}

}  // namespace goband
