"""Keeps the looks in step with the directory and the profile, and returns boards that have had no match for long."""

import asyncio
from dataclasses import replace
from datetime import datetime, timedelta

from scrapy.crawler import Crawler

from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.resources import CrawlResources
from jobspiders.formatting import Progress, no_progress
from jobspiders.home import Home
from jobspiders.ingest.closing import remove_board
from jobspiders.items import Board, utc_now
from jobspiders.rules.board_hints import first_promise
from jobspiders.rules.clock import is_recent
from jobspiders.rules.identity import short_hash
from jobspiders.rules.scouting import MAX_TIME_WITHOUT_MATCH, Interests, Look, promise_of
from jobspiders.runner.directory.update import update_directories
from jobspiders.runner.scouting.backends import backend_of
from jobspiders.runner.scouting.matching import interests_of
from jobspiders.spiders.registry import catalogue
from jobspiders.store import directory, hosts, scouting

BATCH_SIZE = 1000
TIDY_INTERVAL = timedelta(days=1)
MAX_ROBOTS_AGE = timedelta(days=7)  # most boards have a host of their own, and are looked at less often than this


async def prepare(crawler: Crawler, *, everything: bool = False, deadline: float | None = None) -> None:
    """Update the directory and the order of its boards, where that is due. `everything` makes every board due.

    If there is an earlier copy of the directory, its download is given up at `deadline`, on the monotonic clock.
    """
    home = CrawlResources.of(crawler).home
    await update_directories(crawler, force=everything, deadline=deadline)
    await update_order(home, utc_now(), Reporter.of(crawler).progress)
    tidy(home, utc_now())
    if everything:
        with home.store.write() as db:
            scouting.make_all_due(db, utc_now())


async def update_order(home: Home, now: datetime, progress: Progress = no_progress) -> None:
    """Give a promise to each board that is new in the directory or, after a change of the profile, to every board."""
    profile_hash = _profile_hash(home)
    with home.store.read() as db:
        state = scouting.state(db)
        versions = [(each.location, each.checksum, each.updated_at) for each in directory.stored(db).values()]
    directory_hash = short_hash(repr(versions))
    if (profile_hash, directory_hash) == (state.profile_hash, state.directory_hash):
        return
    interests, last_key, done = None, "", 0
    while True:
        with home.store.read() as db:
            page = list(scouting.directory_page(db, last_key, BATCH_SIZE, new_only=profile_hash == state.profile_hash))
        if not page:
            break
        interests, last_key = interests or interests_of(home), page[-1][0]
        known = [(key, board, look) for key, board, look in page if board.source in catalogue().spiders]
        new = [
            (backend_of(board), Look(key, promise=first_promise(board, interests), due_at=now))
            for key, board, look in known
            if not look
        ]
        reordered = [_for_new_profile(look, board, interests, now) for _, board, look in known if look]
        with home.store.write() as db:
            scouting.add(db, new)
            scouting.save(db, reordered)
        progress("Ordering the directory for your profile", done := done + len(page))
        await asyncio.sleep(0)  # lets the watched boards be read meanwhile
    with home.store.write() as db:
        scouting.remove_unlisted(db)
        scouting.change_state(db, profile_hash=profile_hash, directory_hash=directory_hash)


def is_ordered_for_profile(home: Home) -> bool:
    with home.store.read() as db:
        return scouting.state(db).profile_hash == _profile_hash(home)


def tidy(home: Home, now: datetime) -> None:
    """Once a day, stop watching the boards that scouting added and that have had no match for 60 days."""
    with home.store.read() as db:
        if is_recent(scouting.state(db).tidied_at, TIDY_INTERVAL, now):
            return
    with home.store.write() as db:
        scouting.record_matches(db, now, is_index=home.config.public_index)
        for board in scouting.without_match_since(db, now - MAX_TIME_WITHOUT_MATCH):
            remove_board(db, board, now)
            scouting.mark_returned(db, board.key, now + TIDY_INTERVAL)
        hosts.remove_robots_files(db, fetched_before=now - MAX_ROBOTS_AGE)
        scouting.change_state(db, tidied_at=now)


def _profile_hash(home: Home) -> str:
    return short_hash(home.profile_hash, str(home.config.public_index))


def _for_new_profile(look: Look, board: Board, interests: Interests, now: datetime) -> Look:
    """Return the look with its new promise, and due now: what had no match before may have one now."""
    if look.outcome == "dead":
        return look
    promise = promise_of(look.summary, interests) if look.summary else first_promise(board, interests)
    return replace(look, promise=promise, validator=None, due_at=look.due_at and now)
