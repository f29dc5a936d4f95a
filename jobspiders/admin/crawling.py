"""Runs the crawl, and other long commands, in child processes of the owner's site.

Twisted's reactor cannot share the server's process.
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from threading import Event, Lock, Thread

from jobspiders.admin.setup import schedules
from jobspiders.admin.setup.homes import is_blank
from jobspiders.errors import JobspidersError
from jobspiders.home import Home

POLL_INTERVAL, RETRY_INTERVAL, STOP_TIMEOUT = 0.5, 30, 8  # seconds
HANDOVER_SECONDS = 15  # another `watch` lets go of its locks for a moment whenever it restarts
WATCH, RUN, RUN_WITHOUT_SCOUTING = ("watch",), ("run",), ("run", "--minutes", "0")


class Command:
    """A jobspiders command in a child process, which ends when this process does."""

    def __init__(self, home: Home, arguments: tuple[str, ...]) -> None:
        self.arguments, self._last_line, self._was_stopped = arguments, "", False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "jobspiders.cli.child", *arguments],
            env=os.environ | {"JOBSPIDERS_HOME": str(home.path), "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"},
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,  # Ctrl-C would reach it as well as our own signal, and a second signal kills it
        )
        self._reader = Thread(target=self._copy_errors, daemon=True)
        self._reader.start()

    @property
    def is_running(self) -> bool:
        return self._reader.is_alive()

    @property
    def error(self) -> str | None:
        """Return why the command failed, or None if it has not."""
        status = self._process.returncode
        if self.is_running or self._was_stopped or not status:
            return None
        return self._last_line.removeprefix("Error: ") if status > 0 else "The system ended it, perhaps for its memory."

    def stop(self) -> None:
        """Ask the command to stop, and kill it if it takes too long."""
        self._was_stopped = self.is_running
        self._process.terminate()
        self._reader.join(STOP_TIMEOUT)
        self._process.kill()

    def _copy_errors(self) -> None:
        assert self._process.stderr
        with self._process:
            for line in self._process.stderr:
                self._last_line = line.strip() or self._last_line
                with suppress(OSError):  # the terminal may have been closed
                    sys.stderr.write(line)


class Crawl:
    """Sees to it that a home's boards are read, without ever crawling beside another `watch` or a schedule.

    With `continuous` it keeps `watch` running. Otherwise it starts `run` when a read is asked for.
    """

    def __init__(self, home: Home, *, continuous: bool) -> None:
        self._home, self.continuous = home, continuous
        self._crawl: Command | None = None
        self._commands: dict[str, Command] = {}
        self._lock, self._stopping, self._restart_wanted = Lock(), Event(), Event()
        self._wanted: tuple[str, ...] | None = None  # the run that has been asked for
        self._not_before = 0.0
        self._thread = Thread(target=self._supervise, daemon=True)

    def __enter__(self) -> "Crawl":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()
        for command in filter(None, [self._crawl, *self._commands.values()]):
            command.stop()

    @property
    def error(self) -> str | None:
        """Return why the crawl has stopped, unless another has taken its place."""
        crawl = self._crawl
        error = crawl.error if crawl and crawl.arguments == WATCH else None
        return None if error is None or self._home.is_fetching() else error

    @property
    def is_on(self) -> bool:
        """Return whether the boards are being read, or will be without the user's doing."""
        return self.continuous or self._home.is_fetching()

    @property
    def is_elsewhere(self) -> bool:
        """Return whether a crawl is running that was not started here."""
        return not ((crawl := self._crawl) and crawl.is_running) and self._home.is_fetching()

    def read_due_boards(self, *, scout: bool = False) -> None:
        """Have the boards that are due read as soon as possible. A `watch` does that by itself."""
        self._wanted = RUN if scout else self._wanted or RUN_WITHOUT_SCOUTING

    def restart(self) -> None:
        """Start the crawl again, so that it has the secrets that have changed since it started."""
        self._restart_wanted.set()

    def start_command(self, *arguments: str) -> None:
        """Run a command in the background, unless one of that name is running."""
        with self._lock:
            if not ((running := self.command(arguments[0])) and running.is_running):
                self._commands[arguments[0]] = Command(self._home, arguments)

    def command(self, name: str) -> Command | None:
        """Return the latest background command of this name."""
        return self._commands.get(name)

    def _supervise(self) -> None:
        """Start the crawl's process whenever it is needed, until the site stops."""
        while not self._stopping.is_set():
            with suppress(JobspidersError, OSError):  # the pages report a store or a folder that cannot be used
                self._start_if_needed()
            self._stopping.wait(POLL_INTERVAL)

    def _start_if_needed(self) -> None:
        watches = self.continuous and not schedules.is_active(self._home.path)
        if self._restart_wanted.is_set() or not watches:
            self._restart_wanted.clear()
            self._stop_watching()
        now = time.monotonic()
        if self._crawl and self._crawl.is_running:
            self._not_before = now + RETRY_INTERVAL if self._crawl.arguments == WATCH else 0
        elif arguments := WATCH if watches else self._wanted:
            if self._home.is_fetching():
                self._not_before = now + HANDOVER_SECONDS
            elif now >= self._not_before and not is_blank(self._home):
                self._wanted, self._crawl = None, Command(self._home, arguments)

    def _stop_watching(self) -> None:
        if self._crawl and self._crawl.arguments == WATCH:
            self._crawl.stop()
            self._crawl, self._not_before = None, 0
