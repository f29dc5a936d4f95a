"""Watches one board and reads it at once, for `why --read`."""

from contextlib import ExitStack
from dataclasses import replace

from jobspiders.errors import JobspidersError
from jobspiders.formatting import Progress
from jobspiders.home import Home
from jobspiders.ingest import watchlist
from jobspiders.items import Board
from jobspiders.runner.run import crawl
from jobspiders.spiders.selection import Selection


def watch_and_read(home: Home, board: Board, progress: Progress) -> list[str]:
    """Watch the board and, unless another run is under way, read it. Return warnings."""
    with home.store.write() as db:
        watchlist.watch(db, [replace(board, watched=True)])
    with ExitStack() as stack:
        try:
            stack.enter_context(home.run_lock())
        except JobspidersError:
            return ["Another run is under way, so the board is left to it or to the next. Ask again in a few minutes."]
        return crawl(home, Selection(only=(board.source,), key=board.key), None, progress).warnings
