"""Dovecot, which serves the Maildirs by IMAP and checks logins for Postfix."""

import pwd
from pathlib import Path

from .machine import DOMAIN, HOST, Ports, write


def set_up(top: Path, ports: Ports, owner: pwd.struct_passwd) -> None:
    write(
        top / "dovecot/dovecot.conf",
        f"""
        base_dir = {top}/dovecot/run
        state_dir = {top}/dovecot/state
        log_path = {top}/log/dovecot.log
        import_environment = $import_environment RES_OPTIONS
        listen = {HOST}
        protocols = imap
        ssl_cert = <{top}/tls/server.pem
        ssl_key = <{top}/tls/server.key
        mail_location = maildir:~
        auth_mechanisms = plain login
        # Both "alice" and "alice@{DOMAIN}" are accepted as login names.
        auth_username_format = %Ln
        passdb {{
          driver = passwd-file
          args = {top}/passwd
        }}
        userdb {{
          driver = static
          args = uid={owner.pw_uid} gid={owner.pw_gid} home={top}/maildir/%n
        }}
        service imap-login {{
          inet_listener imap {{
            port = {ports["imap"]}
          }}
          inet_listener imaps {{
            port = {ports["imaps"]}
          }}
        }}
        service auth {{
          unix_listener auth-postfix {{
            user = postfix
          }}
        }}
        # All tests share one address: a wrong password must not slow the others.
        service anvil {{
          unix_listener anvil-auth-penalty {{
            mode = 0
          }}
        }}
        """,
    )
