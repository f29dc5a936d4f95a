"""Crawls employers' own careers sites, to find their postings or the ATS board behind them."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from jobspiders.home import Home
from jobspiders.ingest.watchlist import careers_page
from jobspiders.items import Board, Listing
from jobspiders.rules.clock import is_in_future
from jobspiders.rules.health import BACKOFF_THRESHOLD
from jobspiders.spiders.career_sites.history import Memory
from jobspiders.store import boards, discovery, sightings

MAX_PAUSE = timedelta(days=1)


def pages_to_revisit(home: Home, now: datetime, among: Iterable[Board]) -> list[Board]:
    """Return the due careers pages of boards that are gone or empty, since their employers may have changed ATS."""
    vacant = [board for board in among if board.careers_url and _is_gone_or_empty(board)]
    if not vacant:
        return []
    with home.store.write() as db:
        return list({page.id: page for board in vacant if (page := _page_if_due(db, board, now))}.values())


def settle_page(home: Home, listing: Listing) -> None:
    """Watch a careers page while it lists postings itself, and stop once they have all moved to an ATS board."""
    page = listing.changes.board
    if listing.postings and not page.watched:
        with home.store.write() as db:
            boards.change(db, page.id, watched=True)
    elif listing.discovered and page.watched:
        with home.store.write() as db:
            boards.change(db, page.id, watched=bool(sightings.on_board(db, page.id)))


def _is_gone_or_empty(board: Board) -> bool:
    """Return whether a board is gone or empty, or has never been readable.

    One that was never readable may be blocked, or be only the place where a site takes applications.
    """
    never_read = board.good_at is None and board.problem_seconds >= BACKOFF_THRESHOLD.total_seconds()
    return board.problem == "vacant" or (board.problem == "failing" and never_read)


def _page_if_due(db: Connection, vacant: Board, now: datetime) -> Board | None:
    wanted = careers_page(vacant.careers_url or "")
    if wanted is None:
        return None
    page = boards.stored(db, replace(wanted, watched=False))
    # Revisit at once, then less often the longer the problem lasts. A board that was always empty can wait.
    is_news = vacant.had_postings or vacant.outcome != "empty"
    pause = min(timedelta(seconds=vacant.problem_seconds / 4), MAX_PAUSE) if is_news else MAX_PAUSE
    read_at = None if is_in_future(page.read_at, now) else page.read_at
    if page.watched or (read_at and (read_at >= (vacant.read_at or now) or now - read_at < pause)):
        return None
    # Under the name that they had, the old jobs are recognised on the new board.
    page.company = discovery.usual_company(db, vacant.id) or vacant.company or page.company
    memory = Memory.of(page.cursor)
    memory.vacant.add(vacant.key)
    page.cursor = memory.as_cursor()
    boards.change(db, page.id, company=page.company, cursor=page.cursor)
    return page
