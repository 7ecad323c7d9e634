// What it takes to forget a player.
#pragma once

#include <functional>
#include <set>

#include "store/inbox.h"
#include "store/players.h"

namespace goband {

// All that is linked to one address. An alias can have a row of its own among the players.
struct Person {
  std::vector<Player> players{};
  std::set<std::string> addresses{};
  std::set<GameNumber> games{};  // in which they have had a seat or a say

  bool is(std::optional<PlayerId> player) const;
};

Person person_at(Store& store, const std::string& address);
// The row stays, under that name, since events refer to it.
void forget_player(Store& store, PlayerId player, const std::string& name);
std::vector<std::string> openpgp_keys_except(Store& store, const Person& person);

// Rewrites the free text of a game's events: remarks, and the names and comments of a record.
void rewrite_game_text(Store& store, GameNumber number,
                       const std::function<std::string(std::string_view)>& rewrite);
void rewrite_problems_of(Store& store, PlayerId setter,
                         const std::function<std::string(std::string_view)>& rewrite);
void rename_in_archive(Store& store, GameNumber number, const ByColour<std::string>& names);
void replace_letter(Store& store, std::int64_t id, std::string_view letter);
// Every text of every table that contains `part` in any letter case. Returns how many changed.
int rewrite_everywhere(Store& store, std::string_view part,
                       const std::function<std::string(std::string_view)>& rewrite);

// Rebuilds the file and empties its log, so that what was deleted is gone from both. False if a
// reader has kept the log from being emptied.
bool purge_free_space(Store& store);

}  // namespace goband
