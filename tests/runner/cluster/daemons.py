"""Real Scrapyd processes."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx2

from tests.support import free_port, wait_for

PASSWORD = "s3cret-of-the-nodes"


class Scrapyd:
    """It has no home. An editable install comes after the egg in the search for modules, so jobs run from the egg."""

    def __init__(self, folder, env):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._client = httpx2.Client(base_url=self.url, auth=("jobspiders", PASSWORD), trust_env=False, timeout=90)
        folder.mkdir()
        settings = f"http_port = {self.port}\npoll_interval = 0.2\nmax_proc = 1\nusername = jobspiders"
        (folder / "scrapyd.conf").write_text(f"[scrapyd]\n{settings}\npassword = {PASSWORD}\n")
        env = os.environ | env | {"JOBSPIDERS_HOME": str(folder / "no-home"), "TMPDIR": str(folder)}
        with (folder / "daemon.log").open("w") as log:
            command = [Path(sys.executable).with_name("scrapyd"), "--pidfile="]
            self.process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log, process_group=0)

    def __enter__(self):
        wait_for(self._listens)
        return self

    def __exit__(self, *_):
        self.kill()
        self._client.close()

    def kill(self):
        """With its jobs, as a power cut would."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def ask(self, name, **data):
        method = "POST" if data else "GET"
        return self._client.request(method, name, data=data or None)

    def logs(self):
        return "".join(path.read_text() for path in self.folder.rglob("*.log"))

    def _listens(self):
        assert self.process.poll() is None, self.logs()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
