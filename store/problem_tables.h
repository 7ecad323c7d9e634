#pragma once

namespace goband {

constexpr const char* problem_tables = R"sql(
-- An imported problem has no setter.
CREATE TABLE problems (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  created INTEGER NOT NULL,
  setter INTEGER,
  is_open INTEGER NOT NULL,
  is_proven INTEGER NOT NULL,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  black TEXT NOT NULL,
  white TEXT NOT NULL,
  area TEXT NOT NULL,
  numbering INTEGER NOT NULL,
  to_play INTEGER NOT NULL,
  goal INTEGER NOT NULL,
  target TEXT NOT NULL,
  accepts_ko INTEGER NOT NULL,
  question TEXT NOT NULL,
  sgf TEXT NOT NULL DEFAULT '',
  solution TEXT NOT NULL DEFAULT '',
  is_bent_four INTEGER NOT NULL DEFAULT 0,
  has_turn INTEGER NOT NULL DEFAULT 1
);
CREATE INDEX problems_by_position ON problems (black, white);

CREATE TABLE problem_readers (
  player INTEGER NOT NULL,
  problem INTEGER NOT NULL,
  line TEXT NOT NULL,
  has_given_up INTEGER NOT NULL,
  solved INTEGER,
  recency INTEGER NOT NULL,
  PRIMARY KEY (player, problem)
) WITHOUT ROWID;
CREATE INDEX problem_solvers ON problem_readers (problem, solved) WHERE solved IS NOT NULL;

CREATE TABLE problem_posts (
  message_id TEXT PRIMARY KEY, problem INTEGER, reader INTEGER, line TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE problem_schedules (
  newsgroup TEXT PRIMARY KEY, link TEXT NOT NULL, every INTEGER NOT NULL,
  solution_after INTEGER NOT NULL, due INTEGER NOT NULL
) WITHOUT ROWID;
-- solution_due is NULL once the solution has followed.
CREATE TABLE problem_postings (
  newsgroup TEXT NOT NULL, problem INTEGER NOT NULL, link TEXT NOT NULL, message_id TEXT NOT NULL,
  solution_due INTEGER, PRIMARY KEY (newsgroup, problem)
) WITHOUT ROWID;
CREATE INDEX problem_solutions_due ON problem_postings (solution_due)
  WHERE solution_due IS NOT NULL;
)sql";

}  // namespace goband
