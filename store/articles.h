// The groups and articles of the built-in news server.
#pragma once

#include <string>
#include <vector>

#include "store/store.h"

namespace goband {

struct StoredArticle {
  std::int64_t id = 0;
  std::string message_id{};
  std::string sender{};     // the address in its From
  std::string newsgroup{};  // the first of ours that it names
  Time arrived{};
  bool is_ours = false;
  bool is_proven = false;  // by a login
  std::string overview{};
  std::string raw{};
};

struct NumberedArticle {
  std::int64_t number = 0;
  std::string message_id{};
  Time arrived{};
  std::string overview{};
};

void add_newsgroup(Store& store, const std::string& name, Time now);
std::optional<Time> newsgroup_created(Store& store, const std::string& name);

// The highest ever given out in the group, or 0.
std::int64_t last_article_number(Store& store, const std::string& group);
// It takes the next number in each of these groups.
void add_article(Store& store, const StoredArticle& article,
                 const std::vector<std::string>& groups);
std::optional<StoredArticle> find_article(Store& store, std::string_view message_id);
// The first that is not ours, after the article with this id.
std::optional<StoredArticle> posted_after(Store& store, std::int64_t id);

std::vector<NumberedArticle> articles_between(Store& store, const std::string& group,
                                              std::int64_t first, std::int64_t last, int most);
std::optional<std::int64_t> article_number_before(Store& store, const std::string& group,
                                                  std::int64_t number);

}  // namespace goband
