#pragma once

namespace goband {

constexpr const char* club_tables = R"sql(
CREATE TABLE newsgroups (name TEXT PRIMARY KEY, created INTEGER NOT NULL) WITHOUT ROWID;
-- The built-in news server's. A row may be deleted, and its number is then a hole.
CREATE TABLE articles (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  message_id TEXT NOT NULL UNIQUE,
  sender TEXT NOT NULL,
  newsgroup TEXT NOT NULL,
  arrived INTEGER NOT NULL,
  is_ours INTEGER NOT NULL,
  is_proven INTEGER NOT NULL,
  overview TEXT NOT NULL,
  raw BLOB NOT NULL
);
-- No row is ever deleted, so that no number is given out twice.
CREATE TABLE article_numbers (
  newsgroup TEXT NOT NULL, number INTEGER NOT NULL, article INTEGER NOT NULL,
  PRIMARY KEY (newsgroup, number)
) WITHOUT ROWID;
CREATE TABLE logins (address TEXT PRIMARY KEY, hash TEXT NOT NULL) WITHOUT ROWID;
)sql";

}  // namespace goband
