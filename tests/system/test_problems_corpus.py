"""Go Game Guru's easy problems, by David Ormerod and An Younggil, judged as they mark them."""

import os
import re
from pathlib import Path

import pytest
from players import command, text_of
from problem_rig import Referee


def point_of(value):
    if value in ("", "tt"):
        return "pass"
    return f"{'ABCDEFGHJKLMNOPQRST'[ord(value[0]) - 97]}{19 - ord(value[1]) + 97}"


def lines_in(text):
    """The lines that are marked right, and the shortest that can no longer reach such a mark."""
    every, right, line, forks = [], [], (), []
    for bracket, name, value in re.findall(r"([()])|([A-Z]*)\[((?:\\.|[^\]\\])*)\]", text, re.S):
        if bracket == "(":
            forks.append(line)
        elif bracket:
            line = forks.pop()
        elif name in ("B", "W"):
            line += (point_of(value),)
            every.append(line)
        elif name == "C" and value.startswith(("Correct", "Also correct")):
            right.append(line)
    hopeful = {line[:length] for line in right for length in range(len(line) + 1)}
    wrong = [line for line in every if len(line) % 2 and line[:-1] in hopeful]
    return right, [line for line in wrong if line not in hopeful]


def test_all_import_once_and_each_line_is_judged_as_marked(tmp_path):
    if not os.environ.get("GOBAND_CORPUS"):
        pytest.skip("GOBAND_CORPUS is not set")
    folder = Path(os.environ["GOBAND_CORPUS"]) / "problems"
    referee = Referee(tmp_path)
    importing = [referee, "problem", "import", str(folder)]
    assert command(*importing) == [{"added": 140, "known": 0, "failed": 0}]
    assert command(*importing) == [{"added": 0, "known": 140, "failed": 0}]
    (totals,) = command(referee, "import", str(folder))
    assert (totals["problems"], totals["added"]) == (140, 0)

    referee.say("alice", "set format text")
    expected = {}
    numbers = {(*sorted(known["black"]), *sorted(known["white"])): known["id"]
               for known in referee.problems()}  # fmt: skip
    for file in folder.glob("*.sgf"):
        (game,) = command(referee, "check", str(file))[0]["games"]
        number = numbers[(*sorted(game["setup"]["black"]), *sorted(game["setup"]["white"]))]
        right, wrong = lines_in(file.read_text())
        assert right
        for line in right + wrong:
            moves = "\n".join(f"{count}. {move}" for count, move in enumerate(line, 1))
            verdict = "Correct: you" if line in right else f"Wrong: move {len(line)},"
            expected[referee.drop("alice", f"problem {number}\n{moves}")] = (file, line, verdict)
    assert referee.once() == 0
    answers = referee.answers()
    print(len(expected), "lines")
    misjudged = [case for mail, case in expected.items() if case[2] not in text_of(answers[mail])]
    assert misjudged == []
