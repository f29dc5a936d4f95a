"""Finds whatever keeps matches from reaching the user at present. It is quick, since every page shows the result."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from jobspiders.admin.crawling import Crawl
from jobspiders.delivery.sending import MAIL, channels
from jobspiders.errors import Message
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.items import Board, utc_now
from jobspiders.reports.stats import format_age
from jobspiders.rules.clock import is_recent
from jobspiders.store import boards, digests, directory, spend
from jobspiders.triage.tuning.editing import mistake_in_profile

MAX_TIME_WITHOUT_READ = timedelta(hours=1)
MAX_SENDING_TIME = timedelta(minutes=1)  # a digest counts as failed while it is being sent
MAX_NAMED, MAX_LOADED = 3, 30

Subject = Literal[
    "setup", "profile", "crawl", "boards", "unread", "failing", "partial", "empty", "directory", "claude", "channel"
]


class Problem(NamedTuple):
    """One thing that keeps matches from the user, and the part of the setup that it is in."""

    subject: Subject
    message: str


def current(home: Home, crawl: Crawl) -> list[Problem]:
    """Return the problems, starting with those that stop the most."""
    now, found = utc_now(), []
    if mistake := mistake_in_profile(home):
        found.append(Problem("profile", f"Your profile has a mistake, so it cannot be used: {mistake}"))
    elif error := crawl.error:
        found.append(Problem("crawl", f"Reading the boards has stopped, and is tried again shortly. {error}"))
    with home.store.read() as db:
        found += _reading(home, db, crawl, now)
        found += _unhealthy_boards(db)
        found += _directory(home, db)
        if home.config.claude.is_set_up and (fault := spend.current_fault(db)):
            found.append(Problem("claude", Message(fault.message, fault.on_site or fault.message)))
        found += _channels(home, db, now)
    return found


def _reading(home: Home, db: Connection, crawl: Crawl, now: datetime) -> Iterator[Problem]:
    unread, last_read = boards.count_unread(db), boards.last_read_at(db)
    if not (unread or last_read):
        if not home.profile_path.exists():
            yield Problem("setup", "jobspiders does not know yet what job you are looking for.")
        elif not home.config.scouting.enabled:
            yield Problem("boards", "No employer is being read and scouting is off, so no new jobs can arrive.")
    elif last_read and not is_recent(last_read, MAX_TIME_WITHOUT_READ, now) and not crawl.is_on:
        age = format_age(max(0, int((now - last_read).total_seconds())))
        yield Problem("crawl", f"No board has been read for {age}. They are read while `jobspiders start` runs.")
    elif unread:
        waiting = count(unread, "employer has", "employers have")
        yield Problem("unread", f"{waiting} not been read yet, so some jobs are still missing.")


def _unhealthy_boards(db: Connection) -> Iterator[Problem]:
    unhealthy = digests.board_problems(db)
    kinds: list[tuple[Subject, str, str]] = [
        ("failing", "failing", "cannot be read, so new jobs there are missed"),
        ("partial", "partial", "can be read only in part"),
        ("empty", "vacant", "stopped listing jobs, and may have moved"),
    ]
    for subject, kind, words in kinds:
        if ids := [each.id for each in unhealthy if each.kind == kind]:
            first = boards.by_ids(db, ids[:MAX_LOADED]).values()
            names = list(dict.fromkeys(map(_site_or_employer, first)))
            unnamed = len(names[MAX_NAMED:]) + len(ids[MAX_LOADED:])
            others = f" and {count(unnamed, 'other')}" if unnamed else ""
            yield Problem(subject, f"{', '.join(names[:MAX_NAMED])}{others} {words}.")


def _site_or_employer(board: Board) -> str:
    """Return the board's name. The searches of one job site, each named "Site: words", share the site's name."""
    return board.name if board.kind.is_employers_own else board.name.partition(": ")[0]


def _directory(home: Home, db: Connection) -> Iterator[Problem]:
    for state in filter(None, map(directory.stored(db).get, home.config.directory.locations)):
        if state.has_failed:
            effect = "the newest are missing" if state.updated_at else "none can be found for you yet"
            yield Problem("directory", f"The list of employers could not be updated ({state.problem}), so {effect}.")


def _channels(home: Home, db: Connection, now: datetime) -> Iterator[Problem]:
    for name, status in digests.channel_statuses(db).items():
        has_failed = status.failures > 1 or (status.failures and not is_recent(status.failed_at, MAX_SENDING_TIME, now))
        if has_failed and name in channels(home):
            where = "by mail" if name == MAIL else f"to {name}"
            yield Problem("channel", f"Your matches cannot be sent {where}. They are kept, and sent once it works.")
