// What the operator's commands say.
#pragma once

#include <string_view>

namespace goband::words {

// Why the referee is stuck.
constexpr std::string_view desk_is_silent =
    "the referee has not written to its store for over three minutes";
constexpr std::string_view links_fail = "sources or outlets failing for over {} minutes: {}";
constexpr std::string_view inbox_is_late = "a message has been unread for {} minutes";
constexpr std::string_view outbox_is_late = "a message has been unsent for {} minutes";
constexpr std::string_view some_set_aside = "messages set aside: {}";

// To the players.
constexpr std::string_view adjudicated = "The operator has adjudicated this game.";
constexpr std::string_view annulled = "The operator has annulled this game.";
constexpr std::string_view operators_reason = "The reason given: {}";

}  // namespace goband::words
