#include "config/club_settings.h"

#include <algorithm>

#include "config/link_settings.h"
#include "config/url.h"

namespace goband {
namespace {

ListenAddress read_listener(const Setting& listen) {
  const auto place = parse_host_and_port(listen.text());
  if (!place) listen.refuse(place.error() + ", as in \"127.0.0.1:8080\"");
  if (!place->port) listen.refuse("must be a host and a port, as in \"127.0.0.1:8080\"");
  return {place->host, *place->port};
}

bool is_loopback(std::string_view host) {
  return host == "localhost" || host == "::1" ||
         (host.starts_with("127.") && host.find_first_not_of("0123456789.") == host.npos);
}

std::string read_site_url(const Setting& setting) {
  std::string url = setting.text();
  while (url.ends_with('/')) url.pop_back();
  const bool is_web = url.starts_with("http://") || url.starts_with("https://");
  if (!is_web || url.find_first_of(" \"<>?#\\") != url.npos) {
    setting.refuse("must be the address of the front page, such as \"https://go.example.org\"");
  }
  return url;
}

std::vector<std::string> read_group_names(const Setting& list) {
  std::vector<std::string> names;
  for (const auto& item : list.items()) {
    auto name = read_group_name(item);
    if (std::ranges::count(names, name) > 0) item.refuse("this group is named twice");
    names.push_back(std::move(name));
  }
  if (names.empty()) list.refuse("must name at least one group");
  return names;
}

}  // namespace

void read_web(const Setting& entry, Config& config) {
  entry.allow_keys({"listen", "url", "connections", "timeout"});
  WebSettings web{read_listener(entry.require("listen"))};
  if (const auto most = entry.find("connections")) web.max_connections = most->count();
  if (const auto timeout = entry.find("timeout")) web.timeout = timeout->duration();
  if (const auto url = entry.find("url")) config.site_url = read_site_url(*url);
  config.web = web;
}

NewsserverSettings read_newsserver(const Setting& entry) {
  entry.allow_keys({"listen", "groups", "certificate_file", "key_file", "tls", "needs_login",
                    "connections", "timeout"});
  NewsserverSettings server{read_listener(entry.require("listen"))};
  if (const auto groups = entry.find("groups")) server.groups = read_group_names(*groups);
  if (entry.find("certificate_file") || entry.find("key_file") || entry.find("tls")) {
    server.certificate_file = existing_file(entry.require("certificate_file"));
    server.key_file = existing_file(entry.require("key_file"));
  }
  if (const auto tls = entry.find("tls")) {
    server.is_tls_implicit = tls->choice({"starttls", "tls"}) == 1;
  }
  server.needs_login = !is_loopback(server.host);
  if (const auto needs_login = entry.find("needs_login")) {
    if (server.needs_login && !needs_login->flag())
      needs_login->refuse("must be true off loopback");
    server.needs_login = needs_login->flag();
  }
  if (const auto most = entry.find("connections")) server.max_connections = most->count();
  if (const auto timeout = entry.find("timeout")) server.timeout = timeout->duration();
  return server;
}

}  // namespace goband
