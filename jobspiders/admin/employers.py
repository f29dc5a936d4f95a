"""What the user can do to one board: follow it, read it now, pause it, change its address, or take back its removal."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import Connection

from jobspiders.errors import InputError
from jobspiders.ingest import directory, watchlist
from jobspiders.ingest.closing import remove_board, restore_board
from jobspiders.items import Board, utc_now
from jobspiders.rules.clock import is_recent
from jobspiders.rules.sources import Sources
from jobspiders.store import boards

MAX_FOUND = 20


def by_id(db: Connection, board_id: int) -> Board:
    if not (0 < board_id < 2**31 and (board := boards.by_ids(db, [board_id]).get(board_id))):
        raise InputError("That employer is not in your list. Reload the page.")
    return board


def follow(db: Connection, words: str, url: str) -> Board:
    """Watch the board with this URL among those that a search of the directory finds, and return it as stored."""
    for board in directory.find(db, words, MAX_FOUND).boards:
        if board.url == url:
            return _watch(db, board)
    raise InputError("The directory has changed since that search. Search again.")


def make_due(db: Connection, board: Board, sources: Sources) -> None:
    """Have a board read at once, unless its source's terms say that it is too soon."""
    source = sources.by_name.get(board.source)
    if source and is_recent(board.good_at, timedelta(seconds=source.min_interval), utc_now()):
        minutes = -(-source.min_interval // 60)
        raise InputError(f"{board.name} allows one read in {minutes:,} minutes, and has just been read.")
    boards.change(db, board.id, due_at=None, paused=False)


def set_paused(db: Connection, board: Board, *, paused: bool) -> None:
    """Stop or resume reading a board. Its postings stay as they are."""
    boards.change(db, board.id, paused=paused)


def restore(db: Connection, board: Board, instead_of: Board | None = None) -> None:
    """Watch a removed board again, and remove the one that had taken its place."""
    if not board.watched:
        restore_board(db, board, utc_now())
    if instead_of and instead_of.watched and instead_of.id != board.id:
        remove_board(db, instead_of, utc_now())


def change_address(db: Connection, old: Board, address: str, sources: Sources) -> Board:
    """Watch the board at `address` in place of `old`, under the same name, and return it as stored."""
    found = watchlist.resolve([watchlist.BoardInput(address, old.company or old.name)], sources).boards
    if not found:
        raise InputError("That is not the address of a job board. Paste the link of the careers page, or of one job.")
    new = _watch(db, replace(found[0], starred=old.starred))
    if new.id != old.id and old.watched:
        remove_board(db, old, utc_now())
    return new


def _watch(db: Connection, board: Board) -> Board:
    watchlist.watch(db, [replace(board, watched=True)])
    return boards.by_keys(db, [board.key])[board.key]
