"""The page that shows each board's health, and the forms that add and remove a board."""

import os
import subprocess
import sys
from collections import Counter
from threading import Lock
from typing import Annotated, NamedTuple, get_args

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from jobspiders.home import Home
from jobspiders.ingest import watchlist
from jobspiders.ingest.closing import remove_board
from jobspiders.items import Kind, utc_now
from jobspiders.parsing.text import strip_control_chars
from jobspiders.parsing.urls import MAX_URL_LENGTH
from jobspiders.reports import stats
from jobspiders.spiders.registry import catalogue
from jobspiders.web.owner.current import CurrentHome
from jobspiders.web.paging import Page, PageNumber
from jobspiders.web.rendering import render

router = APIRouter()
PER_PAGE, LOOKUP_TIMEOUT = 50, 120
_COMMAND = (sys.executable, "-P", "-c", "from jobspiders.cli import main; main()", "boards", "add", "--")
_lookup_lock = Lock()


class AddResult(NamedTuple):
    """Whether a board was added, and the messages to show."""

    is_good: bool
    lines: list[str]


@router.get("/boards")
def health(
    request: Request, home: CurrentHome, health: stats.Health | None = None, q: str = "", page: PageNumber = 1
) -> Response:
    return _page(request, home, health, q, page)


@router.post("/boards")
def add(request: Request, home: CurrentHome, wanted: Annotated[str, Form(max_length=MAX_URL_LENGTH)] = "") -> Response:
    wanted = " ".join(strip_control_chars(wanted).split())
    outcome = _add(home, wanted) if wanted else AddResult(False, ["Give a link, a domain or a company's name."])
    return _page(request, home, outcome=outcome, wanted="" if outcome.is_good else wanted)


@router.post("/boards/remove")
def remove(home: CurrentHome, url: Annotated[str, Form()]) -> Response:
    with home.store.write() as db:
        remove_board(db, watchlist.find(db, url, catalogue()), utc_now())
    return RedirectResponse("/boards", 303)


def _page(
    request: Request,
    home: Home,
    health: stats.Health | None = None,
    words: str = "",
    page: int = 1,
    outcome: AddResult | None = None,
    wanted: str = "",
) -> Response:
    figures, needle = stats.gather(home, utc_now()), words.strip().casefold()
    counts = Counter(board.health for board in figures.boards)
    chosen = [
        board
        for board in figures.boards
        if health in (None, board.health) and needle in f"{board.company} {board.url}".casefold()
    ]
    pager = Page.of(len(chosen), PER_PAGE, page)
    return render(
        request,
        "owner/boards.html",
        status_code=400 if outcome and not outcome.is_good else 200,
        stats=figures,
        age=stats.format_age,
        counts={name: counts[name] for name in get_args(stats.Health) if counts[name]},
        boards=pager.cut(chosen),
        pager=pager,
        health=health,
        words=words,
        outcome=outcome,
        wanted=wanted,
    )


def _add(home: Home, wanted: str) -> AddResult:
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
        True, [f"Added {board.url}. The next run reads it." if is_new else f"{board.url} is already watched."]
    )


def _look_up(home: Home, wanted: str) -> AddResult:
    """Find and add a board by running `boards add`.

    It crawls, and Twisted's reactor cannot share the server's process.
    """
    if not _lookup_lock.acquire(blocking=False):
        raise HTTPException(409, "Another board is being looked up. Try again when that is done.")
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
