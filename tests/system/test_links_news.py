"""goband against a real INN."""

import signal
import socket
import time

import pytest
from link_rig import Daemon, Newsgroup, answers_in, eventually, faulty_peer


@pytest.fixture
def daemon(tmp_path):
    return Daemon(tmp_path)


@pytest.fixture
def group(news_bed):
    return Newsgroup(news_bed)


def plain(group, *more_groups):
    url = f"nntp://127.0.0.1:{group.bed.ports['nntp']}"
    return {"url": url, "tls": "none", "groups": [*more_groups, group.name]}


def secure(daemon, group, scheme="nntps", host="localhost"):
    url = f"{scheme}://{host}:{group.bed.ports[scheme]}"
    return {"url": url, "groups": [group.name], **daemon.login(group.bed)}


@pytest.mark.parametrize("way", ["plain", "nntp", "nntps"])
def test_answers_what_is_posted_after_the_first_start_once(daemon, group, way):
    daemon.configure(news=[plain(group) if way == "plain" else secure(daemon, group, way)])
    old = group.post_help()
    assert daemon.once() == 0
    new = group.post_help()
    assert daemon.once() == 0
    assert daemon.once() == 0
    eventually(lambda: group.answers(new))
    assert (group.answers(old), group.answers(new)) == (0, 1)


def test_a_wrong_password_is_one_line_and_loses_nothing(daemon, group):
    daemon.configure(news=[secure(daemon, group)])
    daemon.password_file.write_text("not-the-password\n")
    with daemon.serving():
        eventually(lambda: daemon.lines_with("refused the login or password of referee"))
        order = group.post_help()
        time.sleep(1.5)  # for a second try
        daemon.login(group.bed)
        eventually(lambda: group.answers(order))
    assert daemon.lines_with("refused the login") == 1
    assert daemon.lines_with("not-the-password") == 0
    assert daemon.lines_with(group.bed.accounts["referee"].password) == 0


def test_an_unreachable_server_is_one_line_and_loses_nothing(daemon, group):
    daemon.configure(news=[secure(daemon, group, host="127.0.0.1")])
    daemon.once()
    with daemon.serving():
        with group.bed.stopped("nnrpd"):
            order = group.post_help()
            eventually(lambda: daemon.lines_with("Connection refused"))
            time.sleep(1.5)  # for a second try
        eventually(lambda: group.answers(order))
    assert daemon.lines_with("Connection refused") == 1


def test_an_unknown_group_troubles_only_itself(daemon, group):
    missing = group.name + ".later"
    daemon.configure(news=[plain(group, missing)])
    daemon.once()
    daemon.log.write_text("")
    with daemon.serving():
        order = group.post_help()
        eventually(lambda: group.answers(order))
        later = Newsgroup(group.bed, missing)
        order = later.post_help()
        eventually(lambda: later.answers(order))
    assert daemon.lines_with(f"has no group {missing}") == 1


def test_a_misspelt_key_is_one_line(daemon):
    daemon.configure(news=[{"url": "nntp://127.0.0.1", "gruops": []}])
    assert daemon.once() == 2
    (line,) = daemon.log.read_text().splitlines()
    assert 'news[0].gruops: unknown key; the nearest valid one is "groups"' in line


def test_a_throttled_inn_is_not_taken_at_its_word(daemon, group):
    daemon.configure(news=[plain(group)])
    daemon.once()
    with daemon.serving() as process:
        first = group.post_help()
        eventually(lambda: group.answers(first))  # so it is connected
        process.send_signal(signal.SIGSTOP)
        second = group.post_help()
        with group.bed.throttled():
            process.send_signal(signal.SIGCONT)
            eventually(lambda: daemon.lines_with("not available: 400"))
        eventually(lambda: group.answers(second))
    assert group.answers(second) == 1


def test_a_cancelled_article_leaves_a_harmless_hole(daemon, group):
    daemon.configure(news=[plain(group)])
    daemon.once()
    orders = [group.post_help() for _ in range(4)]
    for cancelled in orders[1::2]:
        group.bed.ctlinnd("cancel", cancelled)
    assert daemon.once() == 0
    eventually(lambda: [group.answers(order) for order in orders] == [1, 0, 1, 0])


def test_a_group_that_is_numbered_afresh_is_read_afresh(daemon, group):
    daemon.configure(news=[plain(group)])
    old = group.post_help()
    daemon.once()
    group.bed.ctlinnd("cancel", old)
    group.bed.ctlinnd("rmgroup", group.name)
    order = Newsgroup(group.bed, group.name).post_help()
    assert daemon.once() == 0
    eventually(lambda: group.answers(order) == 1)


def test_a_certificate_from_an_unknown_authority_is_refused(daemon, group):
    entry = secure(daemon, group)
    del entry["ca_file"]
    daemon.configure(news=[entry])
    daemon.once()
    assert daemon.lines_with("certificate is not trusted") == 1


def stall(client: socket.socket) -> None:
    client.recv(1)


def trickle(client: socket.socket) -> None:
    while True:
        client.sendall(b"2")
        time.sleep(0.05)


@pytest.mark.parametrize(("fault", "timeout"), [(stall, "1h"), (stall, "1s"), (trickle, "1s")])
def test_a_slow_peer_holds_up_neither_another_source_nor_a_stop(daemon, fault, timeout):
    with faulty_peer(fault) as port:
        url = f"nntp://127.0.0.1:{port}"
        daemon.configure(news=[{"url": url, "groups": ["a.b"], "timeout": timeout}])
        with daemon.serving():
            order = daemon.drop_help()
            eventually(lambda: answers_in(daemon.outbox, order))
            if timeout == "1s":
                eventually(lambda: daemon.lines_with("did not answer in time"))
