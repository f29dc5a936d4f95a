"""Drives jobspiders as a user would."""

import itertools
import json
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from jobspiders.cli import main
from tests.forking import run_forked

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.exists(), reason="the recorded responses are not at hand")


NEXT_YEAR = time.gmtime().tm_year + 1  # for a season, since jobs for one that is over are not announced
NO_DOWNLOADS = {"HF_HUB_OFFLINE": "1"}
# Below the range from which the system gives ports to connections, and apart for each worker.
_ports = itertools.count(20_000 + 500 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]))


def free_port():
    """Return an unused port, for a server that must be told its port and may take a while to start."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", next(_ports))) as listener:
            return listener.getsockname()[1]


def wait_for(condition, interval=0.05):
    """Poll until the condition holds. A costly one is asked less often, to leave the CPU to what it waits for."""
    deadline = time.monotonic() + 90
    while True:
        started = time.thread_time()
        if condition():
            return
        assert time.monotonic() < deadline
        time.sleep(interval + min(10 * (time.thread_time() - started), 0.3))


class User:
    """`user("review")` runs a command in this process. A crawl needs a process of its own: see `run` and `spawn`."""

    def __init__(self, home, web):
        self.home, self.web = home, web
        self.env = {"JOBSPIDERS_HOME": str(home), "JOBSPIDERS_ALLOW_PRIVATE": "1", **web.env}

    def __call__(self, *args, status=0, input=None):
        result = CliRunner().invoke(main, list(map(str, args)), env=self.env, input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def json(self, *args):
        return json.loads(self(*args, "--json").stdout)

    def start(self, *args, program="jobspiders"):
        command = [Path(sys.executable).with_name(program), *map(str, args)]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=os.environ | self.env | NO_DOWNLOADS, cwd=ROOT, text=True, **pipes)

    def spawn(self, *args, status=0, program="jobspiders"):
        """Run a command to its end in a process of its own. Unlike `start`, this does not start a new Python."""
        done = run_forked(program, args, os.environ | self.env | NO_DOWNLOADS, ROOT)
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def run(self, *args, status=0):
        """Run one crawl and return its summary. `web.hits` then holds only this run's requests."""
        self.web.hits.clear()
        return json.loads(self.spawn("run", "--json", *args, status=status).stdout)

    def watch(self, *boards):
        self.web.boards.extend(boards)
        self("boards", "add", *(board.url for board in boards))

    def write(self, name, text):
        (self.home / name).write_text(text, encoding="utf-8")
        return self.home / name

    def import_(self, *rows):
        return self("import", self.write("rows.jsonl", "".join(json.dumps(row) + "\n" for row in rows)))

    def postings(self, *options):
        return [json.loads(line) for line in self("export", *options).stdout.splitlines()]

    def by_title(self, *options):
        return {posting["title"]: posting for posting in self.postings(*options)}
