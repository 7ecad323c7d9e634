"""goband score, as a user runs it."""

import csv
import json
import os
import subprocess
from pathlib import Path

import pytest

GOBAND = os.environ.get("GOBAND", str(Path(__file__).parents[2] / "build" / "goband"))
CORPUS = Path(os.environ.get("GOBAND_CORPUS", "")) / "scoring"
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"

needs_corpus = pytest.mark.skipif(
    not os.environ.get("GOBAND_CORPUS"), reason="GOBAND_CORPUS is not set"
)

# Black holds columns A to E and White the rest; White's B5 and B4 are dead.
WALLS = "(;GM[1]SZ[9]KM[6.5]AB[ea:ei][bc][cg][ce]AW[fa:fi][be][bf])"


def run(text: str, *options: str, file: str = "-") -> subprocess.CompletedProcess[str]:
    command = [GOBAND, "score", file, *options]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def score(text: str, *options: str, file: str = "-") -> dict:
    done = run(text, "--json", *options, file=file)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_estimates_the_dead_stones() -> None:
    counted = score(WALLS)
    assert (counted["result"], counted["dead"]) == ("B+1.5", ["B5", "B4"])
    assert len(counted["territory"]["black"]) == 33
    assert len(counted["territory"]["white"]) == 27


def test_one_stone_names_its_chain_and_an_empty_list_names_none() -> None:
    assert score(WALLS, "--dead", "b4")["dead"] == ["B5", "B4"]
    assert score(WALLS, "--dead", "")["result"] == "W+33.5"


def test_other_rules() -> None:
    assert score(WALLS, "--rules", "chinese")["result"] == "B+2.5"
    assert score(WALLS, "--rules", "tromp-taylor")["dead"] == []


def test_a_tie() -> None:
    assert score(WALLS.replace("6.5", "8"))["result"] == "0"


def test_plain_output_shows_the_arithmetic() -> None:
    assert run(WALLS).stdout.endswith(
        "Estimated dead: B5 B4\n"
        "Black: 33 territory + 2 prisoners = 35\n"
        "White: 27 territory + 6.5 komi = 33.5\n"
        "Result by japanese rules: B+1.5\n"
    )


def test_dead_stones_are_named_in_the_files_numbering() -> None:
    table = "BLACK      WHITE\n1) 4-D     2) 3-Q\n3) 16-D    4) 17-Q\n"
    assert score(table, "--dead", "3-Q")["dead"] == ["Q17"]


def test_a_diagram_is_counted_without_komi() -> None:
    rows = "".join(f"{label} . . X O .\n" for label in range(5, 0, -1))
    assert score("  A B C D E\n" + rows, "--dead", "")["result"] == "B+5"


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (WALLS, ["--dead", "A1"], "no stone at A1"),
        (WALLS, ["--dead", "T19"], "T19 is off the board"),
        (WALLS, ["--dead", "B5 corner"], '"corner" is not a point'),
        (WALLS, ["--dead", "B5", "--rules", "tromp-taylor"], "remove no stones"),
        (WALLS, ["--rules", "martian"], '"martian" is not one of japanese'),
        ("(;SZ[9];B[aa];W[aa])", [], "move 2 is illegal: occupied"),
        ("$$ +------\n$$ | . X .\n$$ | X O .\n$$ | . . .\n", [], "only part of the board"),
        ("Hello\n", [], "no game or position"),
    ],
)
def test_errors_name_their_cause(text: str, options: list[str], cause: str) -> None:
    done = run(text, *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def marked_games() -> list[dict[str, str]]:
    with (CORPUS / "marked" / "ANSWERS.tsv").open() as answers:
        games = list(csv.DictReader(answers, delimiter="\t"))
    assert len(games) == 125
    return games


@needs_corpus
def test_given_the_dead_stones_the_count_is_the_recorded_one() -> None:
    differing = []
    for game in marked_games():
        rules = {"territory": "japanese", "area": "chinese"}[game["recount_agrees"]]
        file = str(CORPUS / "marked" / game["file"])
        result = score("", "--rules", rules, "--dead", game["dead_stones"], file=file)["result"]
        if (result[0], float(result[2:])) != (game["RE"][0], float(game["RE"][2:])):
            differing.append(game["file"])
    assert differing == ["nando_meijin27_g4.sgf"]  # docs/counting.md says why


@needs_corpus
def test_the_proposal_is_what_the_players_marked() -> None:
    games = marked_games()
    right = sum(
        set(score("", file=str(CORPUS / "marked" / game["file"]))["dead"])
        == set(game["dead_stones"].split())
        for game in games
    )
    assert right >= 0.95 * len(games)


def proposal_is_right(position: dict) -> bool:
    rows = position["board"]
    setup, dead, free = "", set(), set()
    for y, row in enumerate(rows):
        for x, stone in enumerate(row.upper()):
            if stone == " ":
                continue
            setup += f";A{stone}[{chr(97 + x)}{chr(97 + y)}]"
            owner = position["correct_ownership"][y][x]
            name = f"{COLUMNS[x]}{len(rows) - y}"
            if owner == "*":
                free.add(name)
            elif owner in "BW" and owner != stone:
                dead.add(name)
    return set(score(f"(;SZ[{len(rows[0])}:{len(rows)}]{setup})")["dead"]) - free == dead


@needs_corpus
def test_the_proposal_copes_with_awkward_endings() -> None:
    positions = [json.loads(file.read_text()) for file in (CORPUS / "awkward").glob("*.json")]
    assert len(positions) == 31
    assert sum(map(proposal_is_right, positions)) >= 25
