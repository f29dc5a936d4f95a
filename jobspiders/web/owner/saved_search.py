"""Saves a search as the profile, after showing the conditions that it gives."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from jobspiders.config.profile_editing import with_conditions
from jobspiders.config.text_files import read_text
from jobspiders.rules.condition_words import describe_conditions
from jobspiders.triage.tuning import editing, saved_search
from jobspiders.web.owner.current import CurrentHome
from jobspiders.web.owner.profile_saving import save_and_apply
from jobspiders.web.rendering import render
from jobspiders.web.searching import SearchForm
from jobspiders.web.state import SiteState

router = APIRouter()


@router.get("/search/save")
def preview(request: Request, home: CurrentHome, form: SearchForm) -> Response:
    conditions, notes = saved_search.conditions_of(home, form.query())
    lines = describe_conditions(editing.changed_profile(home, conditions).prefilter)
    return render(request, "owner/save_search.html", form=form, lines=lines, notes=notes)


@router.post("/search/save")
def save(state: SiteState, home: CurrentHome, form: SearchForm) -> Response:
    conditions, _ = saved_search.conditions_of(home, form.query())
    save_and_apply(state, with_conditions(read_text(home.profile_path), conditions))
    return RedirectResponse("/review", 303)
