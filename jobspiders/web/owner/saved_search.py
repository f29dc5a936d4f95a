"""Saves a search as the profile, after showing the conditions that it gives."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from jobspiders.formatting import no_progress
from jobspiders.items import utc_now
from jobspiders.rules.condition_words import describe_conditions
from jobspiders.triage.tuning import changes, editing, saved_search
from jobspiders.triage.tuning.undoable import recording_profile
from jobspiders.web.owner.current import CurrentHome
from jobspiders.web.rendering import render
from jobspiders.web.searching import SearchForm
from jobspiders.web.state import state_of

router = APIRouter()


@router.get("/search/save")
def preview(request: Request, home: CurrentHome, form: SearchForm) -> Response:
    conditions, notes = saved_search.conditions_of(home, form.query())
    lines = describe_conditions(editing.changed_profile(home, conditions).prefilter)
    return render(request, "owner/save_search.html", form=form, lines=lines, notes=notes)


@router.post("/search/save")
def save(request: Request, home: CurrentHome, form: SearchForm) -> Response:
    conditions, _ = saved_search.conditions_of(home, form.query())
    profile = editing.changed_profile(home, conditions)
    with recording_profile(home, utc_now()):
        editing.save_conditions(home, conditions)
    changes.apply_profile(home.with_profile(profile), no_progress)
    state_of(request).tracker_outdated.set()
    return RedirectResponse("/review", 303)
