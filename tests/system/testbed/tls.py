"""A private certificate authority, and one certificate for all the servers."""

import shutil
from pathlib import Path

from .machine import HOST, run


def set_up(top: Path) -> None:
    tls = top / "tls"
    tls.mkdir()
    new_cert = "openssl req -x509 -days 365 -noenc -newkey ec -pkeyopt ec_paramgen_curve:P-256 "
    run(
        *(
            new_cert + "-subj /CN=testbed-ca -keyout ca.key -out ca.pem "
            "-addext keyUsage=critical,keyCertSign"
        ).split(),
        cwd=tls,
    )
    run(
        *(
            new_cert + "-subj /CN=localhost -keyout server.key -out server.pem "
            "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE "
            f"-addext subjectAltName=DNS:localhost,IP:{HOST}"
        ).split(),
        cwd=tls,
    )
    (tls / "ca.key").unlink()
    shutil.chown(tls / "server.key", "news")  # the others read it as root
