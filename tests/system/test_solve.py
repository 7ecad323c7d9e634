"""goband solve and goband formation, run as a user would run them."""

import json
import os
import subprocess
from pathlib import Path

import pytest

GOBAND = os.environ.get("GOBAND", str(Path(__file__).parents[2] / "build" / "goband"))

# In the top left corner: A19 is the first point of the first row.
STRAIGHT_THREE = ["...OX", "OOOOX", "XXXXX"]
BENT_FOUR = ["XX.OX", "XOOOX", ".OXXX", "OOX", "XXX"]


def sgf(rows, moves=""):
    def points(glyph):
        return "".join(
            f"[{chr(97 + x)}{chr(97 + y)}]"
            for y, row in enumerate(rows)
            for x, here in enumerate(row)
            if here == glyph
        )

    return f"(;GM[1]SZ[19]AB{points('X')}AW{points('O')}{moves})"


def goband(*arguments, text=""):
    return subprocess.run(
        [GOBAND, *arguments], input=text, capture_output=True, text=True, timeout=120, check=False
    )


def json_lines(*arguments, text=""):
    done = goband(*arguments, "--json", text=text)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def solve(text, to_play, *more, target="B18"):
    (answer,) = json_lines("solve", "-", "--target", target, "--to-play", to_play, *more, text=text)
    return answer


@pytest.mark.parametrize(("to_play", "result"), [("black", "dies"), ("white", "lives")])
def test_the_vital_point_decides(to_play, result):
    answer = solve(sgf(STRAIGHT_THREE), to_play)
    assert (answer["result"], answer["moves"], answer["complete"]) == (result, ["B19"], True)
    assert answer["line"][0] == "B19"
    assert answer["gaps"] == []
    assert "E19" in answer["assumed_safe"]["attacker"]


def test_text_gives_the_fate_the_move_and_the_boundary():
    done = goband("solve", "-", "--target", "b18", "--to-play", "black", text=sgf(STRAIGHT_THREE))
    assert "Black to play: the group at B18 dies.\nFirst moves: B19\n" in done.stdout
    assert "_ _ _ O X" in done.stdout


def test_bent_four_is_a_ko_with_the_japanese_ruling():
    answer = solve(sgf(BENT_FOUR), "black")
    assert (answer["result"], answer["moves"]) == ("ko", [])
    assert "Japanese rules" in answer["note"]


def test_a_problem_is_solved_before_its_answer_unless_told_otherwise():
    text = sgf(STRAIGHT_THREE, ";B[aa];W[ba]")
    assert solve(text, "black")["result"] == "dies"
    assert solve(text, "black", "--after", "2")["result"] == "lives"


def test_the_last_move_can_ban_a_ko():
    rows = [".XO.O.O", "XOOOOOO", "XXXXXXX"]
    assert solve(sgf(rows, ";W[aa]"), "black", target="A19")["result"] == "ko"
    assert solve(sgf(rows, ";W[aa];B[];W[]"), "black", target="A19")["result"] == "dies"


def test_a_small_budget_gives_unknown():
    roomy = sgf(["....OX"] * 3 + ["OOOOOX", "XXXXXX"])
    answer = solve(roomy, "black", "--nodes", "9", target="A16")
    assert (answer["result"], answer["moves"]) == ("unknown", [])
    assert "nodes" in answer["note"]


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        (STRAIGHT_THREE, "--target K10 --to-play black", "no stone at K10"),
        (STRAIGHT_THREE, "--target Z25 --to-play black", "off the board"),
        (STRAIGHT_THREE, "--target here --to-play black", "not a point"),
        (STRAIGHT_THREE, "--target B18 --to-play red", "neither black nor white"),
        (STRAIGHT_THREE, "--target B18 --to-play black --after 1", "has 0 moves"),
        (["OX", "X"], "--target A19 --to-play black", "A19 has no liberties"),
    ],
)
def test_solve_names_what_is_wrong(rows, options, cause):
    done = goband("solve", "-", *options.split(), text=sgf(rows))
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.parametrize("words", [["h <k ~b"], ["h", "<k", "~b"], ["low Chinese"]])
def test_formation_draws_a_code(words):
    assert json_lines("formation", *words) == [
        {"code": "h <k ~b", "name": "low Chinese", "stones": ["Q16", "Q3", "R9"]}
    ]
    assert goband("formation", *words).stdout.startswith("h <k ~b (low Chinese): Q16 Q3 R9\n")


def test_a_code_may_begin_with_an_empty_corner():
    assert json_lines("formation", "- <k ~b") == [
        {"code": "- <k ~b", "name": None, "stones": ["Q3", "R9"]}
    ]


def test_formation_names_the_sides_of_a_game(tmp_path):
    game = tmp_path / "game.sgf"
    game.write_text("(;GM[1]SZ[19];B[pd];W[dp];B[pq];W[dd];B[qk])")
    assert json_lines("formation", str(game)) == [
        {"colour": "B", "side": "right", "code": "h <k ~b"},
        {"colour": "W", "side": "left", "code": "h h"},
    ]


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("h k", 'column 3: "k" needs a direction'),
        ("missing.sgf", "missing.sgf"),
        ("-", "only 19x19"),
    ],
)
def test_formation_names_what_is_wrong(argument, cause):
    done = goband("formation", argument, text="(;GM[1]SZ[9];B[cc])")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
