"""Problems, as setters, readers and the operator meet them."""

import codecs
import time

import pytest
from link_rig import eventually
from players import News, command, references, text_of
from problem_rig import RECTANGULAR_SIX, STRAIGHT_THREE, Referee, body_of, diagram, unveiled
from test_solve import BENT_FOUR, sgf

KILL_THREE = f"Black to play and kill.\n\n{diagram(STRAIGHT_THREE)}"
KILL_SIX = f"Black to play and kill.\n\n{diagram(RECTANGULAR_SIX)}"


@pytest.fixture
def referee(tmp_path):
    return Referee(tmp_path)


@pytest.fixture
def wary_referee(tmp_path):
    return Referee(tmp_path, trust_from=False)


@pytest.fixture
def group(news_bed, referee):
    news = News(news_bed)
    referee.configure(**news.settings())
    assert referee.once() == 0  # the first start on a group begins at its end
    return news


def post_untagged(group, who, text, subject="One for the weekend"):
    identity = f"<{time.time_ns()}@example.test>"
    headers = f"From: {who}@example.test\nNewsgroups: {group.group}\nSubject: {subject}\n"
    group.send(who, f"{headers}Message-ID: {identity}\n\n{text}\n", None)
    return identity


def test_two_readers_answer_on_inn_one_rightly_and_one_wrongly(referee, group):
    with referee.serving():
        article = post_untagged(group, "carol", KILL_SIX)
        problem = group.answer(article)
        assert problem["Subject"] == "[go] Problem 1: Black to kill"
        assert "Black to kill the white group at D19. Set by carol." in text_of(problem)

        right = group.order("alice", "B18", problem)
        wrong = group.order("bob", "A19", problem)
        assert "Right so far. White answers at A18." in unveiled(right)
        assert "Wrong: move 1, A19, fails. White answers at B18." in unveiled(wrong)
        assert "Wrong" not in text_of(wrong)
        assert right["Goband-Verdict"] == wrong["Goband-Verdict"]

        ignored = [
            group.write("bob", "That is a hard one. I thought that C18 looked good.", problem),
            post_untagged(group, "bob", body_of(problem), problem["Subject"]),
            post_untagged(group, "bob", codecs.decode(body_of(right), "rot13"), right["Subject"]),
            post_untagged(group, "bob", body_of(wrong), wrong["Subject"]),
            post_untagged(group, "bob", f"It is hard for White to live.\n{diagram(BENT_FOUR)}"),
        ]
        solved = group.order("alice", "B19", right)
        assert "Correct: you have solved it." in unveiled(solved)
        solution = group.order("bob", "solution", wrong)
        assert "Solved by Alice." in text_of(solution)
        assert "B18" not in text_of(solution)
        assert "The solution begins with Black at B18." in unveiled(solution)
    for note in group.received:
        print(body_of(note))
    assert [group.answers(identity) for identity in ignored] == [[]] * len(ignored)
    group.check_one_answer_each()
    assert [problem["solvers"] for problem in referee.problems()] == [["Alice"]]


def test_a_scheduled_problem_is_posted_and_its_solution_follows(referee, group, tmp_path):
    (tmp_path / "three.txt").write_text(KILL_THREE)
    (tmp_path / "six.txt").write_text(KILL_SIX)
    command(referee, "problem", "import", str(tmp_path / "three.txt"), str(tmp_path / "six.txt"))
    command(referee, "problem", "schedule", group.group, "--every", "1d", "--solution-after", "1s")
    eventually(lambda: referee.once() or group.fetch() or len(group.received) == 2)
    problem, solution = group.received
    assert problem["Subject"] == "[go] Problem 1: Black to kill"
    assert references(solution) == [problem["Message-ID"]]
    assert "The solution begins with Black at B19." in unveiled(solution)
    with referee.serving():
        assert "Correct" in unveiled(group.order("alice", "B19", problem))
    assert [plan["next"] for plan in command(referee, "problem", "schedule")] == [2]
    assert command(referee, "problem", "schedule", group.group, "--off") == []
    assert "not among the groups" in referee.run("problem", "schedule", "no.such").stderr
    assert "--every" in referee.run("problem", "schedule", group.group, "--every", "0d").stderr


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("B18 A18 B19", "Correct"),
        ("1. B18 2. A18 3. B19", "Correct"),
        ("Black B18, White A18, then Black B19.", "Correct"),
        ("1. B18\n2. A18\n3. B19", "Correct"),
        ("B18 B19 C18", "Wrong: move 3, C18"),
        ("pass", "Wrong: move 1"),
        ("K10", "Wrong: move 1"),
        ("B18 K10 B19", "Your K10 for White is not the reply that I choose"),
        ("D19", "there is a stone there"),
        ("Z25", "off the board"),
        ("Black B18, Black A18", "it is White's turn"),
    ],
)
def test_sequences(referee, answer, verdict):
    referee.say("carol", KILL_SIX)
    assert verdict in referee.hear("alice", f"problem 1\n{answer}")


def test_each_reader_has_a_line_of_their_own_and_can_go_back(referee):
    problem = referee.mail("carol", KILL_SIX)
    first = referee.mail("alice", "B18", referee.mail("alice", "", subject="problem 1"))
    assert any(part.get_content_type() == "image/png" for part in first.walk())
    assert "Wrong: move 1" in text_of(referee.mail("bob", "A18", subject=problem["Subject"]))
    assert "Wrong: move 3" in text_of(referee.mail("alice", "C18", first))
    assert "Correct" in text_of(referee.mail("alice", "B19", first))
    assert referee.mail("alice", "Thank you!", first) is None
    assert "Right so far" in referee.hear("bob", "B18")
    assert "Correct" in referee.hear("bob", "B18 A18 B19")
    assert referee.problems()[0]["solvers"] == ["alice", "bob"]


def test_the_setter_and_those_who_gave_up_are_not_listed(referee):
    referee.say("carol", KILL_THREE)
    assert "begins with Black at B19" in referee.hear("bob", "solution 1")
    for who in ("bob", "carol"):
        assert "do not join the list" in referee.hear(who, "problem 1: B19")
    assert referee.problems()[0]["solvers"] == []
    assert referee.say("bob", "problem 2")["reason"] == "no-such-problem"


def test_unproven_mail_neither_sets_nor_solves_until_it_is_confirmed(wary_referee):
    referee = wary_referee
    question = referee.mail("carol", KILL_THREE)
    assert referee.problems() == []
    assert referee.mail("mallory", "confirm", question)["Goband-Verdict"] == "refused"
    assert referee.mail("carol", "confirm", question)["Goband-Verdict"] == "accepted"
    verdict = referee.mail("alice", "problem 1\nB19")
    assert referee.problems()[0]["solvers"] == []
    assert "Solved by alice." in text_of(referee.mail("alice", "confirm", verdict))


def test_setting_counts_against_the_limit_on_new_games(tmp_path):
    referee = Referee(tmp_path, limits={"new_games_per_day": 1})
    referee.mail("carol", KILL_THREE)
    assert referee.mail("carol", KILL_SIX)["Goband-Reason"] == "too-many-games"


def test_a_move_in_a_game_is_never_taken_for_an_answer(referee):
    referee.say("carol", KILL_THREE)
    referee.say("alice", "new game against bob@example.test")
    referee.say("bob", "accept")
    referee.say("alice", "problem 1")
    assert referee.mail("alice", "Problem!\n\nB19", subject="problem")["Goband-Move"] == "1"
    assert "Black wins" in text_of(referee.mail("bob", "resign"))


def test_asks_for_a_goal_that_is_not_stated(referee):
    question = referee.mail("carol", f"problem\nWhite to play\n{diagram(STRAIGHT_THREE)}")
    assert "What is the goal? My guess is: White to live" in text_of(question)
    assert referee.say("alice", "problem 1")["reason"] == "not-open"
    assert referee.mail("carol", "yes", question)["Subject"] == "[go] Problem 1: White to live"
    assert "Correct" in referee.hear("alice", "problem 1\nB19")


def test_asks_which_of_two_groups_is_at_stake(referee):
    rows = [row + "X" * 9 + row[::-1] for row in STRAIGHT_THREE]
    question = referee.mail("carol", f"Black to kill\n{sgf(rows)}")
    assert "Which group is at stake?" in text_of(question)
    assert "no stone at K10" in text_of(referee.mail("carol", "K10", question))
    assert "the white group at T18" in text_of(referee.mail("carol", "The one at T18.", question))
    assert "Wrong" in referee.hear("alice", "problem 1\nB19")
    assert "Correct" in referee.hear("alice", "S19")


@pytest.mark.parametrize(
    ("task", "rows", "remark", "is_set"),
    [
        ("Black to kill", ["....OX", "OOOOOX", "XXXXXX"], "has no solution", False),
        ("Black to kill", ["..OX", "OOOX", "XXXX"], "nothing to solve", False),
        ("White to live", RECTANGULAR_SIX, "more than one solution", True),
        ("Black to kill", ["...OX.", ".OOOX.", "OOXXX.", "XXX"], "Japanese rules", True),
        ("Black to kill", ["...O.", "OOOOX", "XXXXX"], "assumed a boundary", True),
        ("White to kill the group at A18", STRAIGHT_THREE, "which is White's", False),
        ("Black to kill", ["OX", "X"], "no liberties", False),
    ],
)
def test_tells_the_setter_what_it_finds(referee, task, rows, remark, is_set):
    assert remark in referee.hear("carol", f"{task}\n{diagram(rows)}")
    assert len(referee.problems()) == is_set


def test_lists_of_stones_keep_their_numbering(referee):
    stones = "Black at: 1-E 2-E 3-A 3-B 3-C 3-D 3-E\nWhite at: 1-D 2-A 2-B 2-C 2-D"
    unread = referee.hear("carol", f"problem\n{stones.replace(' at', '')}\n\nBlack to kill")
    assert "I found no diagram" in unread
    assert "group at 1-D" in referee.hear("carol", f"problem\n{stones}\n\nBlack to kill")
    assert "Correct" in referee.hear("alice", "problem 1\n1-B")


@pytest.mark.parametrize(
    ("mark", "is_right"),
    [
        *((f"C[{words}]", True) for words in ["RIGHT", "Also correct.", "正解", "That's right!"]),
        *((mark, True) for mark in ["TE[1]", "GB[1]", ";C[Correct]"]),
        *((f"C[{words}]", False) for words in ["Incorrect", "This is not correct", "不正解"]),
        *((f"C[{words}]", False) for words in ["The correct move is A", "Correct? No."]),
        *((mark, False) for mark in ["C[White is alive, right?]", "GW[1]", "BM[1]"]),
    ],
)
def test_the_setters_marks(referee, mark, is_right):
    referee.mail("carol", sgf(["X.O", "XOO"], f"(;B[jj]{mark})(;B[kk]C[Correct])"))
    assert ("Correct: you" in referee.hear("alice", "problem 1\nK10")) == is_right


def test_variations_come_first_and_search_judges_the_rest(referee):
    referee.say("carol", KILL_SIX)
    tree = "(;B[bb];W[ba];B[ab]C[RIGHT])(;B[aa];W[ba]LB[bb:A]C[A was the place.])"
    referee.say("carol", f"problem\n{sgf(RECTANGULAR_SIX, tree)}")
    assert len(referee.problems()) == 1
    assert "White answers at B19" in referee.hear("alice", "problem 1\nB18")
    assert "Correct" in referee.hear("alice", "A18")
    assert "A was the place. (A is B18)" in referee.hear("alice", "A19")
    assert "Wrong: move 1, C19, fails." in referee.hear("alice", "C19")
    assert "Correct" in referee.hear("alice", "B18 A18 B19")


def test_play_goes_on_past_a_good_move(referee):
    referee.mail("carol", sgf(["X.O", "XOO"], ";B[jj]TE[1];W[kk];B[ll]GB[1]"))
    assert "Right so far. White answers at L9." in referee.hear("alice", "problem 1\nK10")


def test_another_kind_of_problem_is_judged_by_its_variations_alone(referee):
    answer = referee.hear("carol", f"problem\n{sgf(['', '', '..X.O'], ';B[gc];W[ee];B[ce]')}")
    assert "by your variations alone" in answer
    assert "not among the setter's answers" in referee.hear("alice", "problem 1\nK10")
    assert "Correct" in referee.hear("alice", "G17 E15 C15")


def test_a_hopeless_problem_does_not_delay_a_move(referee):
    referee.say("alice", "new game against bob@example.test")
    referee.say("bob", "accept")
    rows = [*["......OX"] * 5, "OOOOOOOX", "XXXXXXXX"]
    with referee.serving():
        problem = referee.drop("carol", f"Black to kill the group at A14\n{diagram(rows)}")
        eventually(lambda: not list((referee.folder / "in/new").iterdir()))
        move = referee.drop("alice", "Q16")
        eventually(lambda: move in referee.answers())
        assert problem not in referee.answers()
        eventually(lambda: problem in referee.answers())
    assert "I cannot tell" in text_of(referee.answers()[problem])


def test_import_tells_a_problem_from_a_game(referee, tmp_path):
    stones = "AW[ab][bb][cb][db][da]AB[ac][bc][cc][dc][ec][eb][ea]"
    (tmp_path / "a.sgf").write_text(f"(;SZ[19]{stones}C[Black to play and kill])")
    (tmp_path / "b.sgf").write_text("(;SZ[19];B[pd];W[dp])")
    (totals,) = command(referee, "import", str(tmp_path / "a.sgf"), str(tmp_path / "b.sgf"))
    assert (totals["problems"], totals["added"], totals["no_game"]) == (1, 1, 0)
    assert [problem["goal"] for problem in referee.problems()] == ["kill"]


def test_an_answer_is_never_taken_for_a_move_in_a_game(referee):
    referee.say("carol", KILL_THREE)
    referee.say("alice", "new game against bob@example.test")
    referee.say("bob", "accept")
    board = referee.mail("alice", "board")
    assert referee.mail("alice", "problem 1\nB19", board)["Goband-Reason"] == "which-game"
    token = referee.mail("alice", "problem 1")["Message-ID"].strip("<>").split("@")[0]
    assert referee.mail("alice", "B19", subject=f"hello {token}")["Goband-Reason"] == "which-game"
    assert "Correct" in text_of(referee.mail("alice", "", subject="problem 1: B19"))
    assert command(referee, "show", "1")[0]["moves"] == []
