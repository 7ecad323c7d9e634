"""Starts and stops one server.

Each runs in the foreground as the leader of a new process group.  Its pid file also holds its
start time, so a reused pid is never taken for it.
"""

import contextlib
import os
import signal
import socket
import ssl
import subprocess
from pathlib import Path

from .inn import INN
from .machine import HOST, BedError, Ports, environment, is_free, wait_until, write

# The names of each server's ports.
SERVERS = {
    "innd": ["nntp"],  # open to all; offers STARTTLS
    "nnrpd": ["nntps"],  # implicit TLS; login required
    "dovecot": ["imap", "imaps"],  # STARTTLS; implicit TLS
    "postfix": ["smtp", "submission"],  # plain; STARTTLS and AUTH
}
IMPLICIT_TLS = ["nntps", "imaps"]


def process_info(pid: int | str) -> tuple[int | None, str | None]:
    """(process group, start time) of a live process, or (None, None)."""
    with contextlib.suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        if fields[0] != "Z":
            return int(fields[2]), fields[19]
    return None, None


def running_pid(top: Path, server: str) -> int | None:
    with contextlib.suppress(FileNotFoundError):
        pid, started = (top / "pid" / server).read_text().split()
        if process_info(pid)[1] == started:
            return int(pid)
    return None


def greets(top: Path, ports: Ports, name: str) -> bool:
    """Does this port answer with an NNTP, SMTP or IMAP welcome?"""
    with contextlib.suppress(OSError):
        client = socket.create_connection((HOST, ports[name]), timeout=5)
        if name in IMPLICIT_TLS:
            context = ssl.create_default_context(cafile=top / "tls/ca.pem")
            client = context.wrap_socket(client, server_hostname=HOST)
        with client:
            return client.recv(1000).startswith((b"200 ", b"220 ", b"* OK"))
    return False


def launch(top: Path, ports: Ports, server: str) -> None:
    port_names = SERVERS[server]
    for name in port_names:
        if not is_free(ports[name]):
            raise BedError(f"the {name} port, {ports[name]}, is taken")
    command = {
        "innd": f"{INN}/innd -f",  # hands each reader to an nnrpd of its own
        "nnrpd": f"{INN}/nnrpd -D -f -n -S -c readers-tls.conf -4 {HOST} -p {ports['nntps']}",
        "dovecot": f"dovecot -F -c {top}/dovecot/dovecot.conf",
        "postfix": f"/usr/lib/postfix/sbin/master -c {top}/postfix",
    }[server]
    # These two keep pid files of their own, which can block them after a crash.
    stale = {"innd": "news/run/innd.pid", "dovecot": "dovecot/run/master.pid"}
    if server in stale:
        (top / stale[server]).unlink(missing_ok=True)
    with open(top / f"log/{server}.out", "a") as log:
        child = subprocess.Popen(
            command.split(),
            cwd=top,
            env=environment(top),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            umask=0o022,
        )
    write(top / "pid" / server, f"{child.pid} {process_info(child.pid)[1]}\n")
    settled = wait_until(
        lambda: child.poll() is not None or all(greets(top, ports, name) for name in port_names), 60
    )
    if not settled or child.poll() is not None:
        raise BedError(f"{server} did not start; see {top}/log")


def halt(top: Path, server: str) -> None:
    pid = running_pid(top, server)
    if pid:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGTERM)
            if server == "innd":  # acts on the signal only when next woken
                with socket.socket(socket.AF_UNIX) as knock:
                    knock.connect_ex(f"{top}/news/run/nntpin")
            wait_until(lambda: not running_pid(top, server), 10)
            os.killpg(pid, signal.SIGKILL)  # children still serving a client
        wait_until(
            lambda: all(process_info(p.name)[0] != pid for p in Path("/proc").glob("[0-9]*")), 10
        )
    (top / "pid" / server).unlink(missing_ok=True)
