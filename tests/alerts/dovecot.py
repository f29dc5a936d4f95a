"""A real IMAP server on loopback ports, whether or not the tests run as root."""

import grp
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import trustme
from imapclient import IMAPClient

from tests.support import free_port, wait_for

PROGRAM = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
PASSWORD = 'pä"ss word'
CONFIG = """
base_dir = {path}/run
state_dir = {path}/state
log_path = {path}/log
listen = 127.0.0.1
protocols = imap
ssl_cert = <{path}/server.pem
ssl_key = <{path}/server.pem
mail_location = maildir:{path}/mail/%u
mail_fsync = never
first_valid_uid = 1
auth_failure_delay = 0
default_login_user = {login}
default_internal_user = {internal}
default_internal_group = {group}
passdb {{
  driver = passwd-file
  args = {path}/passwords
}}
userdb {{
  driver = static
  args = uid={owner.pw_uid} gid={owner.pw_gid} home={path}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls}
  }}
  inet_listener imaps {{
    port = {tls}
  }}
}}
"""


class Dovecot:
    def __init__(self, path):
        self.path, self.authority, self.ports = (
            path,
            path / "authority.pem",
            {"tls": free_port(), "starttls": free_port()},
        )
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.authority)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(path / "server.pem")
        (path / "passwords").write_text(f"alex:{{PLAIN}}{PASSWORD}\n", encoding="utf-8")
        (path / "passwords").chmod(0o644)  # an earlier command in this process may have narrowed the umask
        # Dovecot lets root neither own mail nor take logins.
        is_root = os.getuid() == 0
        owner = pwd.getpwnam("nobody") if is_root else pwd.getpwuid(os.getuid())
        own = (owner.pw_name, owner.pw_name, grp.getgrgid(owner.pw_gid).gr_name)
        login, internal, group = ("dovenull", "dovecot", "dovecot") if is_root else own
        (path / "mail").mkdir()
        os.chown(path / "mail", owner.pw_uid, owner.pw_gid)
        path.chmod(0o755)
        names = {"path": path, "owner": owner, "login": login, "internal": internal, "group": group}
        (path / "dovecot.conf").write_text(CONFIG.format(**names, **self.ports))

    def client(self):
        client = IMAPClient(
            "127.0.0.1", self.ports["tls"], ssl_context=ssl.create_default_context(cafile=self.authority)
        )
        client.plain_login("alex", PASSWORD)
        return client

    def is_up(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.ports["tls"])) == 0


@contextmanager
def running():
    # pytest's own folders are closed to the users that Dovecot changes to.
    with tempfile.TemporaryDirectory() as folder:
        server = Dovecot(Path(folder))
        with subprocess.Popen([PROGRAM, "-F", "-c", server.path / "dovecot.conf"], start_new_session=True) as process:
            try:
                wait_for(lambda: process.poll() is not None or server.is_up())
                assert process.poll() is None
                yield server
            finally:
                process.terminate()
