"""What the tests of the archive share: a store, and games and articles to put in it."""

import json
import random
import subprocess
from pathlib import Path

from link_rig import GOBAND

COLUMNS = "ABCDEFGHJKLMNOPQRST"


class Archive:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.command = [GOBAND, "--data", str(folder / "data")]

    def run(self, *words, given: bytes = b""):
        command = [*self.command, *map(str, words)]
        done = subprocess.run(command, input=given, capture_output=True, check=False)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    def text(self, *words, given: bytes = b"") -> str:
        status, output, errors = self.run(*words, given=given)
        assert status == 0, errors
        return output

    def lines(self, *words, given: bytes = b"") -> list[dict]:
        return [json.loads(line) for line in self.text(*words, "--json", given=given).splitlines()]

    def take(self, *texts: str | bytes) -> dict:
        """Import these, and give the counts that are not zero."""
        given = b"".join(text.encode() if isinstance(text, str) else text for text in texts)
        return self.take_paths("-", given=given)

    def take_paths(self, *paths, given: bytes = b"") -> dict:
        totals = self.lines("import", *paths, given=given)[0]
        return {name: count for name, count in totals.items() if count}

    def found(self, *criteria: str) -> list[int]:
        return sorted(game["id"] for game in self.lines("search", *criteria))

    def moves(self, number: int) -> list[str]:
        return [point for _, point in self.lines("show", number)[0]["moves"]]

    def say(self, who: str, text: str, game: int | None = None) -> str:
        in_game = ["--game", game] if game else []
        output = self.run("say", "--from", f"{who}@example.test", *in_game, text)[1]
        return " ".join(output.split())


def sgf(moves: str | list[str], root: str = "", turn=lambda column, row: (column, row)) -> str:
    nodes = ""
    for index, point in enumerate(moves.split() if isinstance(moves, str) else moves):
        column, row = turn(COLUMNS.index(point[0]), 19 - int(point[1:]))
        nodes += f";{'BW'[index % 2]}[{chr(97 + column)}{chr(97 + row)}]"
    return f"(;GM[1]{root}{nodes})\n"


def long_game(seed: int) -> list[str]:
    """Forty legal moves: no two stones touch."""
    points = [f"{column}{row}" for column in COLUMNS[::2] for row in range(1, 20, 2)]
    return random.Random(seed).sample(points, 40)


def numbered(moves: list[str], first: int = 1, last: int | None = None) -> str:
    return "\n".join(f"{n}. {moves[n - 1]}" for n in range(first, (last or len(moves)) + 1))


def article(number: int, who: str, body: str, answers=None, subject="A game", more="") -> str:
    """As it stands in an mbox.  Its number is also its minute."""
    return (
        f"From {who} Fri Dec 23 10:00:00 1983\nFrom: {who.title()} <{who}@example.test>\n"
        f"Newsgroups: net.games.go\nSubject: {subject}\nMessage-ID: <{number}@example.test>\n"
        f"Date: Fri, 23 Dec 1983 10:{number % 60:02}:00 +0000\n{more}"
        + (f"In-Reply-To: <{answers}@example.test>\n" if answers else "")
        + f"\n{body}\n\n"
    )
