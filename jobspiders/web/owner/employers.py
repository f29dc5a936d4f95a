"""The forms that act on one employer's board. Each returns to the list, which says what was done."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Response
from fastapi.responses import RedirectResponse

from jobspiders.admin import employers
from jobspiders.config.editing import save_settings
from jobspiders.ingest import watchlist
from jobspiders.ingest.closing import remove_board
from jobspiders.items import utc_now
from jobspiders.parsing.urls import MAX_URL_LENGTH
from jobspiders.spiders.registry import catalogue
from jobspiders.web.owner.current import ReloadedHome
from jobspiders.web.owner.forms import local_path
from jobspiders.web.state import SiteState, State

router = APIRouter(prefix="/boards")
Text = Annotated[str, Form(max_length=MAX_URL_LENGTH)]
BoardId = Annotated[int, Form()]


@router.post("/follow")
def follow(state: SiteState, home: ReloadedHome, find: Text, url: Text) -> Response:
    with home.store.write() as db:
        followed = employers.follow(db, find, url)
    state.crawl.read_due_boards()
    return _done("/boards", "followed", followed.id, find=find)


@router.post("/read")
def read_now(state: SiteState, home: ReloadedHome, board: BoardId, back: Text = "/boards") -> Response:
    with home.store.write() as db:
        employers.make_due(db, employers.by_id(db, board), catalogue())
    state.crawl.read_due_boards()
    return _done(back, "read", board)


@router.post("/pause")
def pause(home: ReloadedHome, board: BoardId, back: Text = "/boards") -> Response:
    with home.store.write() as db:
        employers.set_paused(db, employers.by_id(db, board), paused=True)
    return _done(back, "paused", board)


@router.post("/resume")
def resume(state: SiteState, home: ReloadedHome, board: BoardId, back: Text = "/boards") -> Response:
    with home.store.write() as db:
        employers.set_paused(db, employers.by_id(db, board), paused=False)
    state.crawl.read_due_boards()
    return _done(back, "resumed", board)


@router.post("/address")
def change_address(state: SiteState, home: ReloadedHome, board: BoardId, address: Text) -> Response:
    with home.store.write() as db:
        new = employers.change_address(db, employers.by_id(db, board), address.strip(), catalogue())
    state.crawl.read_due_boards()
    return _done("/boards", "moved", new.id, earlier=board)


@router.post("/address/undo")
def restore_address(state: SiteState, home: ReloadedHome, board: BoardId, earlier: BoardId) -> Response:
    with home.store.write() as db:
        employers.restore(db, employers.by_id(db, earlier), instead_of=employers.by_id(db, board))
    state.crawl.read_due_boards()
    return _done("/boards", "restored", earlier)


@router.post("/remove")
def remove(state: SiteState, home: ReloadedHome, url: Text, back: Text = "/boards") -> Response:
    with home.store.write() as db:
        remove_board(db, board := watchlist.find(db, url, catalogue()), utc_now())
    state.tracker_outdated.set()
    return _done(back, "removed", board.id)


@router.post("/restore")
def restore(state: SiteState, home: ReloadedHome, board: BoardId, back: Text = "/boards") -> Response:
    with home.store.write() as db:
        employers.restore(db, employers.by_id(db, board))
    state.crawl.read_due_boards()
    return _done(back, "restored", board)


@router.post("/scouting")
def switch_scouting(state: SiteState, enabled: Annotated[bool, Form()]) -> Response:
    return _switch(state, "scouting", enabled)


@router.post("/searches")
def switch_searches(state: SiteState, enabled: Annotated[bool, Form()]) -> Response:
    return _switch(state, "searches", enabled)


@router.post("/directory")
def download_directory(state: SiteState, find: Text) -> Response:
    state.crawl.start_command("boards", "find", "--limit", "1", "--", find)
    return RedirectResponse(f"/boards?{urlencode({'find': find})}", 303)


def _switch(state: State, section: str, enabled: bool) -> Response:
    save_settings(state.home.config_path, section, {"enabled": enabled})
    if enabled:
        state.crawl.read_due_boards(scout=True)
    return RedirectResponse("/boards", 303)


def _done(back: str, done: str, board_id: int, **more: object) -> Response:
    path, query = local_path(back), urlencode({"done": done, "board": board_id, **more})
    return RedirectResponse(f"{path}{'&' if '?' in path else '?'}{query}", 303)
