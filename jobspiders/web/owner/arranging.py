"""The forms that arrange the owner's lists without deciding on a job: snooze, mute and saved views."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from jobspiders.items import utc_now
from jobspiders.triage import snoozing, views
from jobspiders.triage.tuning.muting import MuteKey, set_muted
from jobspiders.web.owner.forms import changed
from jobspiders.web.owner.review import ChosenView, query_of
from jobspiders.web.state import SiteState

router = APIRouter(prefix="/review")
Text = Annotated[str, Form()]


@router.post("/snooze")
def snooze(
    request: Request, state: SiteState, ids: Text, days: Annotated[int, Form()], back: Text = "/review"
) -> Response:
    with state.home.store.write() as db:
        change_id = snoozing.snooze(db, dict.fromkeys(ids.split()), days, utc_now())
    return changed(request, change_id, back)


@router.post("/mute")
def mute(
    request: Request, state: SiteState, key: Annotated[MuteKey, Form()], words: Text = "", back: Text = "/review"
) -> Response:
    return changed(request, set_muted(state.home, key, words, utc_now()), back)


@router.post("/unmute")
def unmute(
    request: Request, state: SiteState, key: Annotated[MuteKey, Form()], words: Text, back: Text = "/review"
) -> Response:
    return changed(request, set_muted(state.home, key, words, utc_now(), is_muted=False), back)


@router.post("/views")
def save_view(request: Request, state: SiteState, view: ChosenView, name: Text = "") -> Response:
    with state.home.store.write() as db:
        change_id = views.save(db, name, view, utc_now())
    return changed(request, change_id, f"/review?{query_of(view)}")


@router.post("/views/remove")
def remove_view(request: Request, state: SiteState, name: Text, back: Text = "/review") -> Response:
    with state.home.store.write() as db:
        change_id = views.remove(db, name, utc_now())
    return changed(request, change_id, back)
