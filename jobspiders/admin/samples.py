"""For `doctor --live`: reads one board of each source into a temporary store, to detect a changed format."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from jobspiders.admin.checks import Result
from jobspiders.config import Config
from jobspiders.config.crawl import Enrichment
from jobspiders.config.remote_boards import Remote
from jobspiders.home import Home
from jobspiders.ingest.watchlist import HasBoards
from jobspiders.items import Board, Kind, Outcome
from jobspiders.rules.health import MIN_ROWS_FOR_FILL_RATE, is_paused
from jobspiders.rules.sources import Sources
from jobspiders.store import Store, boards, hosts

DESCRIPTIONS_PER_BOARD = 2
NEUTRAL_SEARCH = Remote(queries=("manager",))


def choose_boards(watched: list[Board], public: list[Board], sources: Sources, now: datetime) -> list[Board]:
    """Return one board for each source: the smallest watched one that has enough postings, or else a public one."""
    ranked = sorted(watched, key=lambda board: (board.listed < MIN_ROWS_FOR_FILL_RATE, not board.listed, board.listed))
    return _first_of_each_source([*ranked, *public], sources, now)


def choose_boards_to_record(watched: list[Board], public: list[Board], sources: Sources, now: datetime) -> list[Board]:
    """Return one board for each source as `choose_boards` does, but a failing one where there is one.

    Searches for the user's words are replaced by those for a fixed word, and alert mail is left out.
    """
    employers = [board for board in watched if board.kind.is_employers_own]
    failing = [board for board in employers if board.outcome == "unparseable"]
    job_sites = [board for board in watched if board.kind in (Kind.WINDOW, Kind.LIST)]
    waiting = {board.source for board in job_sites if not _first_of_each_source([board], sources, now)}
    in_use = {board.source for board in job_sites} - waiting
    spiders = (cast(HasBoards, spider) for name, spider in sources.by_name.items() if name in in_use)
    neutral = [board for spider in spiders for board in spider.own_boards(Config(remote=NEUTRAL_SEARCH))]
    return _first_of_each_source([*failing, *choose_boards(employers, public, sources, now), *neutral], sources, now)


def _first_of_each_source(candidates: list[Board], sources: Sources, now: datetime) -> list[Board]:
    chosen: dict[str, Board] = {}
    for board in candidates:
        source = sources.by_name.get(board.source)
        if source and board.kind.is_read_repeatedly and not _must_wait(board, source.min_interval, now):
            chosen.setdefault(board.source, board)
    return list(chosen.values())


@contextmanager
def temporary_home(home: Home, chosen: list[Board], now: datetime) -> Iterator[Home]:
    """Yield a temporary home that watches only the chosen boards.

    It has no cache validators, so each board is read in full, but it keeps the pauses that hosts have asked for.
    """
    with home.store.read() as db:
        pauses = hosts.pauses_at(db, now)
    limit, own = DESCRIPTIONS_PER_BOARD * len(chosen), home.config
    enrichment = Enrichment(html_pages=limit, api_requests=limit)
    config = Config(crawl=own.crawl, enrichment=enrichment, browser=own.browser)
    # The store is opened here so that it is SQLite, whichever database the environment names.
    with TemporaryDirectory(prefix="jobspiders-") as folder, closing(Store(Path(folder, "sample.db"))) as store:
        with store.write() as db:
            boards.add(db, map(_unread, chosen))
            for slot, pause in pauses.items():
                hosts.save_pause(db, slot, pause)
        sample = Home(Path(folder), config=config, store=store)
        sample.config_path.touch()  # a folder without a config, profile or store is not a home
        yield sample


def assess(
    outcome: Outcome, reason: str | None, listed: int, descriptions_read: int, descriptions_failed: int
) -> Result:
    """Return what the result of reading a sample board says about its source's format."""
    changed = "If its page looks right in a browser, the format has changed: upgrade jobspiders, or report it."
    if outcome == "unparseable" or "changed its format" in (reason or ""):
        return "fault", f"{reason}. {changed}"
    if descriptions_failed and not descriptions_read:
        return "fault", f"it lists {listed:,}, but no description could be read. {changed}"
    if outcome != "ok":
        return "note", f"{reason or 'it lists nothing'}. That does not show whether the format has changed."
    return "ok", f"it lists {listed:,}."


def _must_wait(board: Board, min_interval: int, now: datetime) -> bool:
    """Return whether the source's terms forbid a read now. A board paused only for failing is still sampled."""
    return is_paused(replace(board, problem_seconds=0), now, min_interval)


def _unread(board: Board) -> Board:
    """Return a fresh copy of the board. It keeps its fill rates, so that a field that is now empty is noticed."""
    return Board(board.source, board.slug, board.url, board.company, board.kind, fill_rates=board.fill_rates)
