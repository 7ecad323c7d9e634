"""Nothing is lost or done twice when the daemon is killed, servers go away or the disk fills.

GOBAND_CRASH_TEST=full gives the long form of the first test.
"""

import contextlib
import os
import random
import resource
import signal
import subprocess
import threading
import time

import pytest
from link_rig import Daemon, answers_in, eventually
from regulars import Players, report

SEED = 1983
IS_FULL = os.environ.get("GOBAND_CRASH_TEST") == "full"
KILLS, GAMES, MOVES, OUTAGES = (500, 50, 20, 12) if IS_FULL else (40, 6, 8, 3)


class Killer(threading.Thread):
    def __init__(self, daemon):
        super().__init__()
        self.victim = daemon
        self.endings = []
        self.is_called_off = False

    def run(self):
        moments = random.Random(SEED)
        while len(self.endings) < KILLS and not self.is_called_off:
            process = self.victim.start("serve")
            time.sleep(moments.uniform(0.02, 0.6))
            process.kill()
            self.endings.append(process.wait())


def outage_plan():
    """(kills so far, what to do, to which server), in order."""
    moments = random.Random(SEED)
    plan = []
    span = KILLS // OUTAGES
    for index in range(OUTAGES):
        server = ["innd", "postfix", "dovecot"][index % 3]
        start = index * span + moments.randrange(1, span // 2)
        plan += [(start, "stop", server), (start + moments.randint(2, 5), "start", server)]
    return plan


def test_games_survive_kills_and_outages(tmp_path, news_bed, mail_bed):
    daemon = Daemon(tmp_path)
    players = Players(news_bed, daemon, SEED)
    players.add_matches(GAMES, MOVES)
    plan = outage_plan()
    killer = Killer(daemon)
    killer.start()
    try:
        while killer.is_alive() or plan:
            if plan and (len(killer.endings) >= plan[0][0] or not killer.is_alive()):
                _, action, server = plan.pop(0)
                getattr(news_bed, action)(server)
            players.step(share=(len(killer.endings) + 1) / KILLS)  # so that play lasts as long
            time.sleep(0.05)
    finally:
        killer.is_called_off = True
        killer.join()
        news_bed.start("innd", "dovecot", "postfix")
    assert killer.endings == [-signal.SIGKILL] * KILLS
    share_under_fire = players.share_sent()
    assert any(len(match.sent) > 1 for match in players.matches)

    with daemon.serving():
        players.play_until(1)
        eventually(lambda: report(daemon, "status")["outbox"]["queued"] == 0)
    players.check_everything()
    repeats = len(players.mails) - len({mail["Message-ID"] for mail in players.mails})
    assert repeats <= KILLS + OUTAGES
    print(
        f"{KILLS} kills, {len(players.orders)} orders, {share_under_fire:.0%} of moves under fire, "
        f"{len(players.articles)} articles, {len(players.mails)} mails, {repeats} of them repeats"
    )


@contextlib.contextmanager
def small_disk(folder):
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True, check=False).returncode:
        pytest.skip("a small disk cannot be mounted here")
    try:
        yield
    finally:
        subprocess.run(["umount", folder], check=True)


@contextlib.contextmanager
def filled(folder, _process):
    with contextlib.suppress(OSError), (folder / "ballast").open("wb", buffering=0) as ballast:
        while True:
            ballast.write(bytes(4096))
    yield
    (folder / "ballast").unlink()


@contextlib.contextmanager
def files_limited(folder, process):
    """With room for a few more commits, so that the limit is met in the middle of the work."""
    size = (folder / "goband.db-wal").stat().st_size + 100_000
    before = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, before[1]))
    yield
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("shortage", [filled, files_limited])
def test_a_full_disk_loses_nothing(tmp_path, shortage):
    daemon = Daemon(tmp_path)
    daemon.configure()
    data = tmp_path / "data"
    with small_disk(data) if shortage is filled else contextlib.nullcontext():
        with daemon.serving() as process:
            orders = [daemon.drop_help()]
            eventually(lambda: answers_in(daemon.outbox, orders[0]))
            with shortage(data, process):
                for _ in range(20):
                    orders.append(daemon.drop_help())
                    time.sleep(0.02)
                eventually(lambda: daemon.lines_with("the store failed"))
                assert not all(answers_in(daemon.outbox, order) for order in orders)
            eventually(lambda: all(answers_in(daemon.outbox, order) for order in orders))
        assert [answers_in(daemon.outbox, order) for order in orders] == [1] * len(orders)
        assert report(daemon, "verify")["faults"] == []
