"""INN: innd on the plain port, and nnrpd alone on the TLS port."""

import secrets
from pathlib import Path

from .machine import DOMAIN, HOST, Ports, environment, make_dirs, run, write

INN = "/usr/lib/news/bin"
GROUPS = ["rec.games.go", "local.test"]


def set_up(top: Path, ports: Ports) -> None:
    news, etc = top / "news", top / "news/etc"
    write(
        etc / "inn.conf",
        f"""
        domain: {DOMAIN}
        pathhost: news.{DOMAIN}
        complaints: usenet@{DOMAIN}
        organization: "Test bed"
        bindaddress: {HOST}
        port: {ports["nntp"]}
        # No mail, no reverse look-ups, no refusing readers on a busy machine.
        mta: "/bin/false %s"
        nnrpdflags: "-n"
        nnrpdloadlimit: 0
        hismethod: hisv6
        ovmethod: tradindexed
        tlscertfile: {top}/tls/server.pem
        tlskeyfile: {top}/tls/server.key
        pathnews: {news}
        pathbin: {INN}
        pathfilter: {etc}
        pathlog: {top}/log/inn
        pathtmp: {news}/tmp
        """,
    )
    write(etc / "incoming.conf", "")  # no peers, so every client is a reader
    write(etc / "newsfeeds", "ME:!*::\n")  # and nothing is fed anywhere
    write(etc / "storage.conf", "method tradspool {\n newsgroups: *\n class: 0\n}\n")
    # Logged-in users get a Cancel-Lock, so they can cancel their own articles.
    write(etc / "inn-secrets.conf", f"cancels {{\n canlockuser: [ {secrets.token_hex(16)} ]\n}}\n")
    login = f"""
        auth login {{
            auth: "ckpasswd -f {top}/passwd"
            require_encryption: true
        }}
        access users {{
            users: "*,!anonymous"
            newsgroups: *
            domain: news.{DOMAIN}
        }}
        """
    write(etc / "readers-tls.conf", login)
    write(
        etc / "readers.conf",
        login
        + f"""
        auth anonymous {{
            default: anonymous
        }}
        access anonymous {{
            users: anonymous
            newsgroups: *
            domain: news.{DOMAIN}
            addcanlockuser: none
        }}
        """,
    )
    flags = {"control": "n", "control.cancel": "n", "junk": "n"}  # INN needs these
    flags.update((group, "y") for group in GROUPS)
    write(
        news / "db/active",
        "".join(f"{g} 0000000000 0000000001 {flag}\n" for g, flag in flags.items()),
    )
    write(news / "db/newsgroups", "".join(f"{g}\tTest bed group\n" for g in GROUPS))
    write(news / "db/active.times", "")
    write(news / "db/history", "")
    make_dirs(
        news,
        "run tmp spool/articles spool/incoming spool/outgoing spool/overview ../log/inn",
        "news",
    )
    run("chown", "-R", "news:news", news)
    run(f"{INN}/makedbz", "-i", "-o", "-s", "100000", env=environment(top))
