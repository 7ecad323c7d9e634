"""The built-in news server, as nntplib and a bare socket see it."""

import contextlib
import datetime
import socket
import ssl
import subprocess

import pytest
from club_rig import ALICE, BOB, GROUP, Club, answers_to, article, articles_in, order
from link_rig import eventually
from players import nntplib, text_of
from testbed.machine import HOST


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path, {"groups": [GROUP, "local.other"]})
    with club.open():
        yield club


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    command = (
        "openssl req -x509 -days 2 -noenc -newkey ec -pkeyopt ec_paramgen_curve:P-256"
        f" -subj /CN=test -addext subjectAltName=IP:{HOST} -keyout key.pem -out cert.pem"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return {"certificate_file": str(folder / "cert.pem"), "key_file": str(folder / "key.pem")}


def trusting(certificate):
    return ssl.create_default_context(cafile=certificate["certificate_file"])


def refused(words):
    return pytest.raises(nntplib.NNTPError, match=words)


def test_a_newcomer_follows_up_to_the_first_article_and_plays(club):
    with club.reader() as reader:
        [first] = articles_in(reader)
        assert '"new game"' in text_of(first)
        offer = order(reader, "new game size 9\nE5", "root@host", first)
        move = order(reader, "C3", BOB, offer)
        assert (move["Goband-Verdict"], move["Goband-Move"]) == ("accepted", "2")
        posted = articles_in(reader)[1]
        assert all(posted[name] for name in ["Message-ID", "Date", "Path", "Xref"])


def test_the_reader_commands(club):
    with club.reader() as reader:
        both = f"{GROUP}, local.other, not.ours"
        text = ".a dot\n.\nend"
        reader.post(article(text, Subject="chat\n folded", Newsgroups=both, Message_ID="<a@b>"))
        assert {"READER", "POST", "OVER", "HDR"} <= reader.getcapabilities().keys()
        assert [group.group for group in reader.list("local.*,!*.ot?er")[1]] == [GROUP]
        assert reader.description(GROUP)
        assert reader.group(GROUP)[1:4] == (2, 1, 2)
        assert reader.next()[1:] == (2, "<a@b>")
        assert reader.body()[1].lines == [b".a dot", b".", b"end"]
        assert reader.last()[1] == 1
        assert f"Xref: example.test {GROUP}:2 local.other:2".encode() in reader.head(2)[1].lines
        [(_, overview)] = reader.over("<a@b>")[1]
        size = sum(len(line) + 2 for line in reader.article("<a@b>")[1].lines)
        assert overview["subject"] == "chat folded"
        assert (overview[":lines"], overview[":bytes"]) == ("3", str(size))
        assert reader.xhdr("from", "2-")[1] == [("2", ALICE)]
        today, day = reader.date()[1], datetime.timedelta(days=1)
        assert len(reader.newgroups(today - day)[1]) == 2
        assert reader.newgroups(today + day)[1] == []
        assert reader.newnews(GROUP, today - day)[1][1:] == ["<a@b>"]
    assert club.talk(f"LISTGROUP {GROUP} 2-", "XPAT Subject 1- *chat*")[1::3] == [
        "2",
        "2 chat folded",
    ]
    assert len(club.talk("NEWGROUPS 831223 000000 GMT")) == 4


def test_each_mistake_has_its_code(club):
    script = {
        "XOVER": 412, "LISTGROUP": 412, "XHDR": 501, "NEXT": 412, "GROUP nil": 411,
        "STAT <no@such>": 430, "LIST NOTHING": 501, "STARTTLS": 580, "AUTHINFO PASS x": 482,
        "NEWGROUPS 20261301 000000": 501, "x" * 600: 501, "y" * 100_000: 501, "": 500,
        f"group {GROUP}": 211, "LAST": 422, "next": 421, "ARTICLE 2": 423, "OVER 2-": 423,
        "OVER x": 501, "HEAD 99999999999999999999": 501, "STAT": 223, "IHAVE <a@b>": 500,
    }  # fmt: skip
    assert [int(line[:3]) for line in club.talk(*script)] == list(script.values())


def test_a_browser_is_turned_away_before_the_body_of_its_request(club):
    for start in ["POST / HTTP/1.1", "GET / HTTP/1.1\r\nHost: localhost"]:
        said = club.exchange(club.news_port, f"{start}\r\n\r\nDATE\r\nQUIT\r\n".encode())
        assert said.endswith(b"not a web server\r\n")


def test_a_long_listing_is_whole_and_skips_what_was_erased(club):
    with club.reader() as reader:
        for number in range(2, 212):
            reader.post(article("chat", BOB if number == 101 else ALICE, Subject="chat"))
        club.sql("DELETE FROM articles WHERE sender = 'bob@example.test'")
        reader.group(GROUP)
        listed = [number for number, _ in reader.over((1, None))[1]]
        assert listed == [number for number in range(1, 212) if number != 101]
        reader.stat(100)
        assert reader.next()[1] == 102


def test_bad_articles_are_refused_with_the_cause(club):
    cases = [
        (article("x", Goband_Verdict="accepted"), "Only the server may set Goband-Verdict"),
        (article("x", "Referee+x@example.test"), "referee's name"),
        (article("x", "Go referee <a@example.test>"), "referee's name"),
        (article("x", Control="cancel <a@b>"), "Control messages"),
        (article("x", Subject=None), "Subject is missing"),
        (article("x", "nobody"), "From must hold one address"),
        (article("x", f"{ALICE}, {BOB}"), "From must hold one address"),
        (article("x", f"{ALICE}\nfrom: {BOB}"), "From is given twice"),
        (article("x", f"{ALICE}\nFrom : {BOB}"), "Header line 2"),
        (article("x", Newsgroups="rec.games.go"), "only these groups"),
        (article("x", Message_ID="no brackets"), "Message-ID must be"),
        (article("x", Subject="s" * 1000), "over 998 bytes"),
        (article("a\0b"), "NUL"),
        (article("").rstrip(), "no body"),
        (article("x" * 3_000_000), "at most 1048576 bytes"),
        (article("x\n" * 600_000), "at most 1048576 bytes"),
    ]
    with club.reader() as reader:
        for raw, cause in cases:
            with refused(f"^441 .*{cause}"):
                reader.post(raw)
        reader.post(article("x", Subject="chat", Message_ID="<a@b>"))
        with refused("Duplicate"):
            reader.post(article("y", Message_ID="<a@b>"))
        assert len(articles_in(reader)) == 2


def test_a_crash_between_the_steps_loses_nothing_and_doubles_nothing(tmp_path):
    club = Club(tmp_path)
    with club.open(), club.reader() as reader:
        order(reader, "help", Message_ID="<1@a>")
    # As if the answer was filed and not settled, and a second post stored and not handed over.
    club.sql("UPDATE outbox SET state = 0")
    club.sql(
        "INSERT INTO articles SELECT NULL, '<2@a>', sender, newsgroup, arrived, 0, 0, overview,"
        " replace(raw, '<1@a>', '<2@a>') FROM articles WHERE message_id = '<1@a>'"
    )
    with socket.create_server((HOST, club.news_port)):
        assert club.once() == 0
    with club.open(), club.reader() as reader:
        assert [len(answers_to(reader, identity)) for identity in ["<1@a>", "<2@a>"]] == [1, 1]
    assert club.sql("SELECT count(*) FROM inbox") == [(2,)]


def test_a_taken_port_is_one_line_and_stops_the_groups_clocks(tmp_path):
    club = Club(tmp_path)
    with socket.create_server((HOST, club.news_port)), club.open():
        eventually(lambda: club.sql(f"SELECT * FROM pauses WHERE scope = 'group {GROUP}'"))
        eventually(lambda: club.lines_with(f"cannot listen on {HOST}:{club.news_port}"))
        assert club.get("/").status == 200
    assert club.lines_with("error") == 1


def test_silent_readers_are_dropped_and_extra_ones_refused(tmp_path):
    club = Club(tmp_path, {"connections": 2, "timeout": "2s"})
    with club.open(), contextlib.ExitStack() as stack:
        silent = [stack.enter_context(club.connect(club.news_port)) for _ in range(2)]
        assert club.exchange(club.news_port, b"").startswith(b"400 Too many connections")
        assert [reader.makefile("rb").read()[:3] for reader in silent] == [b"200"] * 2
        assert club.talk("DATE")[0].startswith("111")


def test_posting_in_public_needs_tls_a_login_and_ones_own_name(tmp_path, certificate):
    club = Club(tmp_path, {"needs_login": True, **certificate})
    password = club.run("login", "add", "Alice@example.test").strip()
    assert password not in str(club.sql("SELECT * FROM logins"))
    with club.open(), club.reader() as reader:
        assert len(articles_in(reader)) == 1
        with refused("^483"):
            reader.post(article("help"))
        with refused("^483"):
            reader.login("alice@example.test", password, usenetrc=False)
        reader.starttls(trusting(certificate))
        with refused("^480"):
            reader.post(article("help"))
        with refused("^481"):
            reader.login("bob@example.test", password, usenetrc=False)
        reader.login("alice@example.test", password, usenetrc=False)
        with refused("^441 You are logged in as alice@example.test"):
            reader.post(article("help", BOB))
        order(reader, "help")
        assert club.sql("SELECT is_proven FROM inbox") == [(1,)]
        club.run("login", "remove", "alice@example.test")
        with refused("^441 Your login has been removed"):
            reader.post(article("help"))


def test_tls_from_the_first_byte_and_three_wrong_passwords(tmp_path, certificate):
    club = Club(tmp_path, {"needs_login": True, "tls": "tls", **certificate})
    club.run("login", "add", "bob@example.test", "--password-file", "-", text="two words\n")
    with club.open():
        login = {"ssl_context": trusting(certificate), "user": "bob@example.test"}
        with nntplib.NNTP_SSL(HOST, club.news_port, password="two words", **login) as reader:
            assert order(reader, "help", BOB)["Goband-Verdict"]
        plain = club.connect(club.news_port)
        with trusting(certificate).wrap_socket(plain, server_hostname=HOST) as server:
            server.sendall(b"AUTHINFO USER bob@example.test\r\nAUTHINFO PASS two\r\n" * 5)
            assert server.makefile("rb").read().count(b"\n481") == 3


def test_what_is_sent_before_the_handshake_does_not_count_after_it(tmp_path, certificate):
    club = Club(tmp_path, certificate)
    with club.open(), club.connect(club.news_port) as plain:
        plain.recv(100)
        plain.sendall(b"STARTTLS\r\nDATE\r\n")
        assert plain.recv(100).startswith(b"382")
        with trusting(certificate).wrap_socket(plain, server_hostname=HOST) as server:
            server.sendall(b"QUIT\r\n")
            assert server.recv(100).startswith(b"205")


def test_in_public_without_a_certificate_one_may_only_read(tmp_path):
    club = Club(tmp_path, {"needs_login": True, "connections": 4})
    with club.open(), club.reader() as reader:
        assert reader.getwelcome().startswith("201")
        with refused("^440"):
            reader.post(article("help"))
        # One address has had its quarter of the places.
        assert club.exchange(club.news_port, b"").startswith(b"400")


def test_the_login_commands_name_what_is_wrong(tmp_path):
    club = Club(tmp_path)
    assert "not a bare address" in club.run("login", "add", ALICE, status=2)
    short = ["login", "add", "a@b.test", "--password-file", "-"]
    assert "from 8 to" in club.run(*short, text="short\n", status=2)
    assert "has no login" in club.run("login", "remove", "a@b.test", status=2)
    club.run("login", "add", "a@b.test")
    assert club.run("login", "list") == "a@b.test\n"
