"""The list of employers, with each board's health, and the form that finds and adds one."""

from collections import Counter
from datetime import datetime
from typing import Annotated, Literal, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from jobspiders.admin import employers
from jobspiders.config.directory import DEFAULT_CREDIT
from jobspiders.home import Home
from jobspiders.ingest import directory, watchlist
from jobspiders.items import Board, utc_now
from jobspiders.parsing.text import strip_control_chars
from jobspiders.parsing.urls import MAX_URL_LENGTH
from jobspiders.reports import stats
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards
from jobspiders.store.directory import count as count_directory
from jobspiders.web.owner.adding_boards import AddResult, add_boards
from jobspiders.web.owner.current import ReloadedHome
from jobspiders.web.paging import Page
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState, state_of

router = APIRouter()
PER_PAGE = 50
HEALTH_WORDS = {
    "failing": "Failing",
    "partial": "Read in part",
    "empty": "Lists nothing",
    "unread": "Not read yet",
    "good": "Good",
    "paused": "Paused",
    "removed": "Removed",
}


class Row(NamedTuple):
    board: Board
    health: str  # a `stats.Health`, "paused" or "removed"
    age_seconds: int | None
    reason: str | None

    @classmethod
    def of(cls, board: Board) -> "Row":
        state = stats.health_of(board, now := utc_now())
        return cls(board, _health(board, now), state.age_seconds, state.reason)

    @property
    def is_waiting(self) -> bool:
        """Return whether a read has been asked for, and has not ended yet."""
        return self.board.due_at is None and self.health not in ("paused", "removed")


class View(BaseModel):
    """What the page shows: a part of the list, a search of the directory, and what has just been done to a board."""

    health: Literal[stats.Health, "paused", "removed"] | None = None
    q: str = ""
    page: int = Field(default=1, ge=1)
    find: str = Field(default="", max_length=200)
    done: Literal["followed", "read", "paused", "resumed", "moved", "removed", "restored"] | None = None
    board: int = 0
    earlier: int = 0


@router.get("/boards")
def employer_list(request: Request, home: ReloadedHome, view: Annotated[View, Query()]) -> Response:
    return _page(request, home, view)


@router.post("/boards")
def add(
    request: Request,
    state: SiteState,
    home: ReloadedHome,
    wanted: Annotated[str, Form(max_length=MAX_URL_LENGTH)] = "",
    search_first: Annotated[bool, Form()] = False,
) -> Response:
    """Follow the boards of a link, a domain or a name. With `search_first`, a name is only searched for."""
    wanted = " ".join(strip_control_chars(wanted).split())
    if search_first and watchlist.resolve([watchlist.BoardInput(wanted)], catalogue()).names:
        return RedirectResponse(f"/boards?{urlencode({'find': wanted})}", 303)
    outcome = add_boards(home, wanted) if wanted else AddResult(False, ["Give a link, a domain or a company's name."])
    if outcome.is_good:
        state.crawl.read_due_boards()
    return _page(request, home, View(), outcome, "" if outcome.is_good else wanted)


def _health(board: Board | boards.Overview, now: datetime) -> str:
    if not board.watched:
        return "removed"
    return "paused" if board.paused else stats.health_after(board.outcome, board.read_at, now)


def _choose(everything: list[boards.Overview], view: View) -> tuple[Counter[str], list[int]]:
    """Return the number of boards with each health, and the ids of those that the view asks for, the worst first."""
    now, needle = utc_now(), view.q.strip().casefold()
    by_health: dict[str, list[boards.Overview]] = {health: [] for health in HEALTH_WORDS}
    for board in everything:
        by_health[_health(board, now)].append(board)
    ids = [
        board.id
        for health, some in by_health.items()
        if health == view.health or not (view.health or health == "removed")
        for board in sorted(some, key=lambda board: board.name.casefold())
        if not needle or needle in f"{board.name} {board.url}".casefold()
    ]
    return Counter({health: len(some) for health, some in by_health.items() if some}), ids


def _page(request: Request, home: Home, view: View, outcome: AddResult | None = None, wanted: str = "") -> Response:
    with home.store.read() as db:
        counts, ids = _choose(boards.overview(db), view)
        pager = Page.of(len(ids), PER_PAGE, view.page)
        shown = boards.by_ids(db, pager.cut(ids))
        found = directory.find(db, view.find, employers.MAX_FOUND) if view.find.strip() else None
        has_directory = not found or bool(found.total or count_directory(db))
        subject = Row.of(employers.by_id(db, view.board)) if view.done else None
    state = state_of(request)
    response = render(
        request,
        "owner/boards.html",
        status_code=400 if outcome and not outcome.is_good else 200,
        view=view,
        here=f"/boards?{urlencode(view.model_dump(include={'health', 'q'}, exclude_defaults=True))}",
        age=stats.format_age,
        health_words=HEALTH_WORDS,
        counts=counts,
        rows=[Row.of(shown[board_id]) for board_id in pager.cut(ids)],
        pager=pager,
        found=found,
        credit=DEFAULT_CREDIT if home.config.directory.default else "",
        has_directory=has_directory,
        download=state.crawl.command("boards"),
        subject=subject,
        scouting=state.scouting.latest(home),
        searches=home.config.searches.enabled,
        outcome=outcome,
        wanted=wanted or view.find,
    )
    response.background = state.scouting.recount_later(home)
    return response
