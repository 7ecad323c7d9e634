"""Private INN, Postfix and Dovecot servers for tests (Debian 12, as root).

From tests/system:

  python3 -m testbed install                        install the servers' packages
  python3 -m testbed start DIR [--only news|mail]   returns once the servers answer
  python3 -m testbed stop DIR [--only news|mail]    also drops their open connections

The servers listen on 127.0.0.1 only and keep everything in DIR, so several test beds can run at
once.  DIR/testbed.json lists ports, accounts and the CA.  DIR is set up on the first start only:
ports, articles, mail and any edits to the configuration survive a stop.  Logs are in DIR/log,
except for what INN can only tell syslog.
"""

from .bed import Account, Bed
from .machine import BedError, wait_until
from .packages import install

__all__ = ["Account", "Bed", "BedError", "install", "wait_until"]
