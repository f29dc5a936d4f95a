"""Reads one board of each source into a throwaway store, to see whether its format is still the one that we know."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from jobspiders.admin.checks import Result
from jobspiders.config import Config
from jobspiders.config.crawl import Enrichment
from jobspiders.home import Home
from jobspiders.items import Board, Kind, Outcome
from jobspiders.rules.health import ROWS_FOR_A_RATE, is_resting
from jobspiders.rules.sources import Sources
from jobspiders.store import Store, boards, hosts

TEXTS_A_BOARD = 2


def choose(watched: list[Board], starters: list[Board], sources: Sources, now: datetime) -> list[Board]:
    """Of each source, the smallest watched board that has rows enough to judge by, or else a starter board."""
    chosen: dict[str, Board] = {}
    ranked = sorted(watched, key=lambda board: (board.listed < ROWS_FOR_A_RATE, not board.listed, board.listed))
    for board in (*ranked, *starters):
        source = sources.by_name.get(board.source)
        if source and board.kind > Kind.MAIL and not _must_wait(board, source.least_interval, now):
            chosen.setdefault(board.source, board)
    return list(chosen.values())


@contextmanager
def trial_home(home: Home, chosen: list[Board], now: datetime) -> Iterator[Home]:
    """It has no validators, so that each board is read in full, but it keeps the pauses that hosts have asked for."""
    with home.store.read() as db:
        pauses = hosts.pauses_at(db, now)
    texts = TEXTS_A_BOARD * len(chosen)
    with TemporaryDirectory(prefix="jobspiders-") as folder, closing(Home(Path(folder))) as trial:
        trial.config_path.touch()
        trial.profile_path.touch()
        trial.store = Store(trial.store_path)  # whichever database the environment names
        enrichment = Enrichment(html_pages=texts, api_requests=texts)
        trial.config = Config(
            crawl=home.config.crawl, enrichment=enrichment, browser=home.config.browser, remote=home.config.remote
        )
        with trial.store.write() as db:
            boards.add(db, map(_unread, chosen))
            for slot, pause in pauses.items():
                hosts.save_pause(db, slot, pause)
        yield trial


def judge(outcome: Outcome, reason: str | None, listed: int, texts_read: int, texts_failed: int) -> Result:
    changed = "If its page looks right in a browser, the format has changed: upgrade jobspiders, or report it."
    if outcome == "unparseable" or "changed its format" in (reason or ""):
        return "fault", f"{reason}. {changed}"
    if texts_failed and not texts_read:
        return "fault", f"it lists {listed:,}, but no posting's text could be read. {changed}"
    if outcome != "ok":
        return "note", f"{reason or 'it lists nothing'}. That does not show whether the format has changed."
    return "ok", f"it lists {listed:,}."


def _must_wait(board: Board, least_interval: int, now: datetime) -> bool:
    """For its source's terms. A board that rests because it keeps failing is worth a look."""
    return is_resting(replace(board, trouble_seconds=0), now, least_interval)


def _unread(board: Board) -> Board:
    """The rates at which its fields were filled stay, so that one which has dried up is noticed."""
    return Board(board.source, board.slug, board.url, board.company, board.kind, fill_rates=board.fill_rates)
