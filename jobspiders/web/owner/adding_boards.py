"""Adds the boards that the owner names on the site. Whatever needs a look-up is left to `boards add`."""

import os
import subprocess
import sys
from threading import Lock
from typing import NamedTuple

from jobspiders.home import Home
from jobspiders.ingest import watchlist
from jobspiders.items import Kind
from jobspiders.spiders.registry import catalogue

LOOKUP_TIMEOUT = 120  # seconds
_COMMAND = (sys.executable, "-P", "-c", "from jobspiders.cli import main; main()", "boards", "add", "--")
_lookup_lock = Lock()


class AddResult(NamedTuple):
    """Whether a board was added, and the messages to show."""

    is_good: bool
    lines: list[str]


def add_boards(home: Home, wanted: str) -> AddResult:
    """Add each board that the text names."""
    outcomes = [_add_one(home, entry.url) for entry in watchlist.inputs_in_line(wanted)]
    return AddResult(all(each.is_good for each in outcomes), [line for each in outcomes for line in each.lines])


def _add_one(home: Home, wanted: str) -> AddResult:
    board = catalogue().board_at(wanted)
    if board is None or board.kind is Kind.PAGE:
        return _look_up(home, wanted)
    with home.store.write() as db:
        is_new = watchlist.watch(db, [board]).new
    return AddResult(
        True, [f"Added {board.url}. It is read in a moment." if is_new else f"{board.url} is already watched."]
    )


def _look_up(home: Home, wanted: str) -> AddResult:
    """Find and add a board by running `boards add`.

    It crawls, and Twisted's reactor cannot share the server's process.
    """
    if not _lookup_lock.acquire(blocking=False):
        return AddResult(False, ["Another employer is being looked up. Try again when that is done."])
    try:
        done = subprocess.run(
            [*_COMMAND, wanted],
            env=os.environ | {"JOBSPIDERS_HOME": str(home.path), "PYTHONUTF8": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=LOOKUP_TIMEOUT,
        )
    except subprocess.TimeoutExpired:
        return AddResult(False, ["The look-up took too long. Try the link of one of the employer's jobs."])
    finally:
        _lookup_lock.release()
    return AddResult(done.returncode == 0, done.stdout.splitlines())
