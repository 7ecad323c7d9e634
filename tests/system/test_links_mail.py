"""goband against a real Postfix and Dovecot, and on the machine's own files."""

import imaplib
import mailbox
import socket
import ssl
import time

import pytest
from link_rig import Daemon, answers_in, eventually, faulty_peer, help_mail, mail_help
from testbed.machine import run


@pytest.fixture
def daemon(tmp_path):
    return Daemon(tmp_path)


@pytest.fixture
def bed_mail(mail_bed):
    mail_bed.empty_mailboxes()
    return mail_bed


def plain_smtp(bed):
    return {"url": f"smtp://127.0.0.1:{bed.ports['smtp']}", "tls": "none"}


def submission(daemon, bed):
    return {"url": f"smtp://127.0.0.1:{bed.ports['submission']}", **daemon.login(bed)}


def imap(daemon, bed, scheme="imaps", box=""):
    return {"url": f"{scheme}://localhost:{bed.ports[scheme]}/{box}", **daemon.login(bed)}


def answers_to_alice(bed, order):
    return answers_in(bed.accounts["alice"].maildir, order)


def test_mail_comes_by_maildir_and_goes_by_smtp(daemon, bed_mail):
    source = {"url": f"maildir:{bed_mail.accounts['referee'].maildir}", "poll": "1h"}
    daemon.configure(source=source, out=plain_smtp(bed_mail))
    with daemon.serving():
        first = mail_help(bed_mail)
        eventually(lambda: answers_to_alice(bed_mail, first))
        with bed_mail.stopped("postfix"):
            pass  # the idle connection is gone
        second = mail_help(bed_mail)
        eventually(lambda: answers_to_alice(bed_mail, second))
    assert answers_to_alice(bed_mail, first) == 1
    assert daemon.lines_with("closed the connection") == 0


def test_a_wrong_smtp_password_is_one_line_and_loses_nothing(daemon, bed_mail):
    daemon.configure(out=submission(daemon, bed_mail))
    daemon.password_file.write_text("not-the-password\n")
    order = daemon.drop_help()
    with daemon.serving():
        eventually(lambda: daemon.lines_with("refused the login or password of referee: 535"))
        daemon.login(bed_mail)
        eventually(lambda: answers_to_alice(bed_mail, order))
    assert daemon.lines_with("refused the login") == 1


@pytest.mark.parametrize("stranger", ["nobody@example.test", "far@elsewhere.test"])
def test_a_5xx_for_one_recipient_holds_up_no_other(daemon, bed_mail, stranger):
    daemon.configure(out=plain_smtp(bed_mail))
    daemon.drop_help(stranger)
    order = daemon.drop_help()
    daemon.once()
    eventually(lambda: answers_to_alice(bed_mail, order))
    log = bed_mail.top / "log/postfix.log"
    eventually(lambda: f"to=<{stranger}>" in log.read_text())


def test_a_mail_that_meets_a_4xx_goes_later(daemon):
    verdicts = [b"451 4.7.1 Greylisted\r\n"]
    mails = []

    def greylist(client: socket.socket) -> None:
        client.sendall(b"220 ready\r\n")
        lines = client.makefile("rb")
        for line in lines:
            if line == b"DATA\r\n":
                client.sendall(b"354 go on\r\n")
                mails.append(b"".join(iter(lines.readline, b".\r\n")).decode())
            refuses = line.startswith(b"RCPT") and verdicts
            client.sendall(verdicts.pop() if refuses else b"250 ok\r\n")

    with faulty_peer(greylist) as port:
        daemon.configure(out={"url": f"smtp://127.0.0.1:{port}", "tls": "none"})
        order = daemon.drop_help()
        with daemon.serving():
            eventually(lambda: mails)
    assert not verdicts
    assert [order in mail for mail in mails] == [True]


def test_no_password_goes_to_a_server_without_starttls(daemon, bed_mail):
    daemon.configure(out={**submission(daemon, bed_mail), "url": plain_smtp(bed_mail)["url"]})
    order = daemon.drop_help()
    daemon.once()
    assert daemon.lines_with("does not offer STARTTLS") == 1
    daemon.configure(out=submission(daemon, bed_mail))
    assert daemon.once() == 0
    eventually(lambda: answers_to_alice(bed_mail, order))


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1"])
def test_a_trusted_certificate_for_another_host_is_refused(daemon, host):
    key, certificate = daemon.folder / "key.pem", daemon.folder / "certificate.pem"
    request = "req -x509 -noenc -newkey ed25519 -subj /CN=other.test"
    run("openssl", *request.split(), "-keyout", key, "-out", certificate)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with faulty_peer(lambda client: context.wrap_socket(client, server_side=True).close()) as port:
        daemon.configure(out={"url": f"smtps://{host}:{port}", "ca_file": str(certificate)})
        daemon.drop_help()
        daemon.once()
    assert daemon.lines_with("certificate is not trusted") == 1
    assert daemon.lines_with("mismatch") == 1


@pytest.mark.parametrize("scheme", ["imap", "imaps"])
def test_imap_idles_and_marks_nothing(daemon, bed_mail, scheme):
    daemon.configure(source={**imap(daemon, bed_mail, scheme), "poll": "1h"})
    with daemon.serving():
        for _ in range(2):
            order = mail_help(bed_mail)
            eventually(lambda order=order: answers_in(daemon.outbox, order))
    assert len(list((bed_mail.accounts["referee"].maildir / "new").iterdir())) == 2


def test_imap_recovers_from_a_wrong_password_and_from_an_outage(daemon, bed_mail):
    daemon.configure(source={**imap(daemon, bed_mail), "poll": "1h"})
    daemon.password_file.write_text("not-the-password\n")
    first = mail_help(bed_mail)
    with daemon.serving():
        eventually(lambda: daemon.lines_with("refused the login or password of referee"))
        daemon.login(bed_mail)
        eventually(lambda: answers_in(daemon.outbox, first))
        with bed_mail.stopped("dovecot"):
            second = mail_help(bed_mail)
        eventually(lambda: answers_in(daemon.outbox, second))
    assert daemon.lines_with("refused the login") == 1


def test_imap_is_right_across_a_change_of_uidvalidity(daemon, bed_mail):
    def fill(*texts):
        with imaplib.IMAP4(bed_mail.host, bed_mail.ports["imap"]) as client:
            client.login("referee", bed_mail.accounts["referee"].password)
            client.delete("Go")
            client.create("Go")
            for text in texts:
                client.append("Go", None, time.time(), text.encode())
            return client.status("Go", "(UIDVALIDITY)")

    daemon.configure(source=imap(daemon, bed_mail, box="Go"))
    (old, old_text), (new, new_text) = help_mail(), help_mail()
    validity = fill(old_text)
    assert daemon.once() == 0
    assert fill(new_text, old_text) != validity  # the new mail has the UID that has been read
    assert daemon.once() == 0
    assert [answers_in(daemon.outbox, order) for order in (old, new)] == [1, 1]


def test_mail_comes_by_mbox_and_goes_by_sendmail(daemon):
    sendmail = daemon.folder / "sendmail"
    sendmail.write_text(f"#!/bin/sh\ncd {daemon.outbox} && cat >tmp.$$ && mv tmp.$$ new/$$\n")
    sendmail.chmod(0o700)
    (daemon.outbox / "new").mkdir(parents=True)
    daemon.configure(source={"url": "mbox:box"}, out={"url": "sendmail:sendmail"})
    box = mailbox.mbox(daemon.folder / "box")
    (first, first_text), (second, second_text) = help_mail(), help_mail()
    box.add(first_text)
    box.flush()
    assert daemon.once() == 0
    read = box[0]
    read.add_flag("RO")
    box.lock()
    box[0] = read
    with daemon.serving():
        box.add(second_text)
        box.close()
        eventually(lambda: answers_in(daemon.outbox, second))
    assert answers_in(daemon.outbox, first) == 1
