"""Brings the stored directory up to date, inside a running crawl."""

import asyncio
import hashlib
from datetime import datetime, timedelta
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from scrapy.crawler import Crawler

from jobspiders import __version__
from jobspiders.config.directory import DEFAULT_URL
from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.errors import InputError
from jobspiders.formatting import Progress, count
from jobspiders.home import Home
from jobspiders.ingest import watchlist
from jobspiders.ingest.directory import describe_problem, display_name
from jobspiders.items import Board, utc_now
from jobspiders.parsing.urls import is_web_link
from jobspiders.rules.clock import is_recent
from jobspiders.rules.identity import short_hash
from jobspiders.runner.directory.download import download
from jobspiders.runner.directory.rows import RowReader
from jobspiders.runner.steps import run_steps
from jobspiders.spiders.career_sites.steps import result_of
from jobspiders.spiders.registry import catalogue
from jobspiders.store import directory
from jobspiders.store.directory import Directory
from jobspiders.store.statements import chunks

CHECK_INTERVAL, RETRY_INTERVAL = timedelta(days=7), timedelta(hours=1)
ROWS_PER_BATCH = 2000


def update_if_due(home: Home, progress: Progress) -> list[str]:
    """Run a crawl that only updates the directories, if any is due, and return its warnings."""
    if not is_update_due(home):
        return []
    crawler = run_steps(home, lambda crawler: [], progress, update_directories)
    warnings = Reporter.of(crawler).warnings
    if StopSwitch.of(crawler).offline and not warnings:
        return ["The directory could not be updated: its host did not respond. Check the connection or proxy."]
    return warnings


def is_update_due(home: Home) -> bool:
    """Return whether `update_directories` has anything to do."""
    due, removed = _pending(home, force=False)
    return bool(due or removed)


async def update_directories(crawler: Crawler, *, force: bool = False, deadline: float | None = None) -> bool:
    """Update the directories that are due, or with `force` check them all. Return whether any rows were changed.

    A directory that cannot be read keeps its last copy, and the crawl's reporter gets a warning. The download
    of one that has a copy is given up at `deadline`, on the monotonic clock.
    """
    home = CrawlResources.of(crawler).home
    due, removed = _pending(home, force=force)
    changes = [await _Update(crawler, state, deadline if state.updated_at else None).run() for state in due]
    for state in removed:
        with home.store.write() as db:
            directory.remove(db, state)
    return any(changes) or bool(removed)


def _pending(home: Home, *, force: bool) -> tuple[list[Directory], list[Directory]]:
    """Return the directories that are due, and the stored ones that the config no longer names."""
    with home.store.read() as db:
        stored = directory.stored(db)
    named = [stored.pop(location, Directory(location)) for location in home.config.directory.locations]
    return [state for state in named if force or _is_due(home, state, utc_now())], list(stored.values())


def _is_due(home: Home, state: Directory, now: datetime) -> bool:
    if not is_web_link(state.location):
        return bool(state.problem) or _file_checksum(home.file_at(state.location)) != _known_checksum(state)
    if state.problem and state.updated_at:
        return not is_recent(state.checked_at, RETRY_INTERVAL, now)
    return not (_known_checksum(state) and is_recent(state.checked_at, CHECK_INTERVAL, now))


def _known_checksum(state: Directory) -> str | None:
    """Return the checksum of the stored copy, or None if a spider may now read rows that were skipped then."""
    return state.checksum if state.sources_hash == _sources_hash() else None


def _sources_hash() -> str:
    return short_hash(__version__, *sorted(catalogue().spiders))


def _file_checksum(path: Path) -> str:
    """Return the file's SHA-256, or an empty string if it cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


class _Update:
    """One update of one directory."""

    def __init__(self, crawler: Crawler, state: Directory, deadline: float | None) -> None:
        self.crawler, self.state, self.deadline = crawler, state, deadline
        self.home, self.reporter = CrawlResources.of(crawler).home, Reporter.of(crawler)

    async def run(self) -> bool:
        """Check the directory, store its rows if they have changed, and return whether they had."""
        # This is saved first, so that a host which hangs does not hold up the next run too.
        self.state.checked_at = utc_now()
        self._save(directory.UNFINISHED)
        try:
            has_changed = await (self._from_url() if is_web_link(self.state.location) else self._from_file())
        except InputError as error:
            self._save(str(error).rstrip("."))
            self.reporter.warn(describe_problem(self.state))
            return False
        self._save(None)
        return has_changed

    async def _from_url(self) -> bool:
        self.reporter.progress("Downloading the directory", 0, 1)
        table = await result_of(download(self.state.location, _known_checksum(self.state), self.deadline), self.crawler)
        self.reporter.progress("Downloading the directory", 1, 0)
        if table is None:
            return False
        with TemporaryDirectory(prefix="jobspiders-") as folder:
            path = Path(folder, "directory")
            path.write_bytes(table.body)
            await self._store_rows(path, table.checksum)
        return True

    async def _from_file(self) -> bool:
        path = self.home.file_at(self.state.location)
        checksum = _file_checksum(path)
        if checksum == _known_checksum(self.state):
            return False
        await self._store_rows(path, checksum)
        return True

    async def _store_rows(self, path: Path, checksum: str) -> None:
        """Store the file's boards in batches. Those that it no longer lists go only once it has all been read."""
        state, reader, listed = self.state, RowReader(), set[int]()
        try:
            for rows in chunks(chain(reader.boards(path), [self._single_employers()]), ROWS_PER_BATCH):
                with self.home.store.write() as db:
                    listed.update(directory.add_boards(db, state.id, list(chain.from_iterable(rows))))
                self.reporter.progress("Reading the directory", len(listed))
                await asyncio.sleep(0.001)  # the crawl's other requests get their turn
                if StopSwitch.of(self.crawler).stopping:
                    raise InputError("the run was stopped")
        except InputError as error:
            raise InputError(str(error).removeprefix(f"Cannot read {path}: ")) from None
        self.reporter.progress("Reading the directory", len(listed), 0)
        with self.home.store.write() as db:
            directory.keep_only(db, state.id, listed)
        state.checksum, state.sources_hash, state.updated_at = checksum, _sources_hash(), utc_now()
        state.boards, state.unknown, state.unusable = len(listed), dict(reader.unknown), reader.unusable
        if reader.unusable and state.location in self.home.config.directory.extra:
            self.reporter.warn(
                f"The directory {display_name(state.location)} has {count(reader.unusable, 'row')} that cannot be "
                f"used. The first is {reader.first_unusable}."
            )

    def _single_employers(self) -> list[Board]:
        """Return the employers with a system of their own, which the open directory lacks, if scouting is on."""
        is_wanted = self.state.location == DEFAULT_URL and self.home.config.scouting.enabled
        return watchlist.bundled_boards(watchlist.SINGLE_EMPLOYERS, catalogue()) if is_wanted else []

    def _save(self, problem: str | None) -> None:
        self.state.problem = problem
        with self.home.store.write() as db:
            directory.save(db, self.state)
