"""Finds employers' boards: behind a careers page, from a name, in Common Crawl, and again when one dies."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from jobspiders.home import Home
from jobspiders.ingest.listings import Update
from jobspiders.ingest.watchlist import careers_page
from jobspiders.items import Board
from jobspiders.rules.clock import is_in_future
from jobspiders.rules.health import GRACE
from jobspiders.spiders.career_sites.history import Memory
from jobspiders.store import boards, discovery, sightings

LONGEST_PAUSE = timedelta(days=1)


def pages_to_revisit(home: Home, now: datetime, among: Iterable[Board]) -> list[Board]:
    """The careers pages, as stored, of boards that are gone or empty: their employers may have changed ATS."""
    vacant = [board for board in among if board.careers_url and _gives_nothing(board)]
    if not vacant:
        return []
    with home.store.write() as db:
        return list({page.id: page for board in vacant if (page := _page_if_due(db, board, now))}.values())


def settle_page(home: Home, update: Update) -> None:
    """A careers page is watched while it lists jobs itself, and no longer once it has handed them all over."""
    page, listing = update.board, update.listing
    if listing.postings and not page.watched:
        with home.store.write() as db:
            boards.change(db, page.id, watched=True)
    elif listing.discovered and page.watched:
        with home.store.write() as db:
            boards.change(db, page.id, watched=bool(sightings.on_board(db, page.id)))


def _gives_nothing(board: Board) -> bool:
    """A board that has never been readable may also be barred, or be only where a site takes applications."""
    never_read = board.good_at is None and board.trouble_seconds >= GRACE.total_seconds()
    return board.trouble == "vacant" or (board.trouble == "failing" and never_read)


def _page_if_due(db: Connection, vacant: Board, now: datetime) -> Board | None:
    wanted = careers_page(vacant.careers_url or "")
    if wanted is None:
        return None
    page = boards.stored(db, replace(wanted, watched=False))
    # At once, and less often the longer it lasts. A board that has always been empty is no news.
    is_news = vacant.had_postings or vacant.outcome != "empty"
    pause = min(timedelta(seconds=vacant.trouble_seconds / 4), LONGEST_PAUSE) if is_news else LONGEST_PAUSE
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
