// The URLs of the configuration file. No error repeats the text, which may hold a password.
#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

namespace goband {

struct HostAndPort {
  std::string host{};  // in lower case; IPv6 without its brackets
  std::optional<std::uint16_t> port{};
};

struct ServerUrl {
  std::string user{};
  HostAndPort place{};
  std::string path{};  // without its first slash
};

std::expected<HostAndPort, std::string> parse_host_and_port(std::string_view text);

// What follows the scheme and its colon: "//[USER@]HOST[:PORT][/PATH]", with %XX escapes.
std::expected<ServerUrl, std::string> parse_server_url(std::string_view text);

}  // namespace goband
