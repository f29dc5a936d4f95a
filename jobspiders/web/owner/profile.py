"""The profile page: a form for every condition, what a change gains and loses, and the file itself."""

import json
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, HTTPException, Request, Response, UploadFile
from fastapi.responses import RedirectResponse

from jobspiders.admin.setup.cv import MAX_PDF_BYTES, cv_text
from jobspiders.admin.setup.homes import is_blank, save_cv
from jobspiders.config.profile_editing import own_words, with_conditions, with_own_words
from jobspiders.config.text_files import read_text
from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.rules.condition_words import describe_conditions
from jobspiders.rules.identity import short_hash
from jobspiders.scoring import rescoring
from jobspiders.scoring.scorer import Scorer
from jobspiders.triage.tuning import changes, editing, fields
from jobspiders.triage.tuning.near_misses import diagnose
from jobspiders.web.owner.condition_forms import Mistake, TypedFields, with_unix_lines
from jobspiders.web.owner.current import CurrentHome, ReloadedHome, current_home
from jobspiders.web.owner.profile_saving import save_and_apply
from jobspiders.web.owner.uploads import MAX_UPLOAD_BYTES, uploaded
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState, State

router = APIRouter(prefix="/profile")
Text = Annotated[str, Form()]
_STALE = "Your profile has changed since this page was loaded, so nothing was saved."


@router.get("")
def profile(request: Request, home: ReloadedHome, saved: str = "", gained: int = 0, lost: int = 0) -> Response:
    if is_blank(home):
        return RedirectResponse("/welcome", 303)
    if mistake := editing.mistake_in_profile(home):
        return _file_page(request, home, read_text(home.profile_path), mistake)
    return _form_page(request, home, saved=(gained, lost) if saved == _version(home) else None)


@router.post("")
def preview_or_save(
    request: Request, state: SiteState, typed: TypedFields, version: Text, prose: Text = "", save: Text = ""
) -> Response:
    home, prose = current_home(state), with_unix_lines(prose)
    old = read_text(home.profile_path)
    text = with_own_words(old, prose)
    if conditions := fields.changed_conditions(home.profile.prefilter, typed):
        text = with_conditions(text, conditions)
    if text == old:
        return RedirectResponse("/profile", 303)
    if version != _version(home):
        return _form_page(request, home, 409, mistake=Mistake(None, f"{_STALE} This is how it is now."))
    try:
        changed = editing.checked_profile(home, text)
    except InputError as error:
        return _form_page(request, home, 400, typed=typed, prose=prose, mistake=Mistake.of(error))
    if save:
        return _save(state, text)
    described = describe_conditions(changed.prefilter)
    change = changes.preview(home, changed)
    return _form_page(request, home, typed=typed, prose=prose, change=change, described=described)


@router.get("/near-misses")
def near_misses(request: Request, home: CurrentHome) -> Response:
    """Show which conditions cost the most matches. It takes seconds, so the profile page loads it afterwards."""
    found = diagnose(home)
    before = describe_conditions(home.profile.prefilter)
    offers = []
    for each in found.suggestions:
        after = dict(describe_conditions(editing.changed_profile(home, each.conditions).prefilter))
        words = [f"{label}: {after.get(label, 'any')}" for label, old in before if after.get(label) != old]
        offers.append((each, "; ".join(words), json.dumps(each.conditions)))
    costs = [(fields.FIELDS[key].label, number) for key, number in found.costs]
    return render(request, "owner/near-misses.html", offers=offers, costs=costs, version=_version(home))


@router.post("/near-misses")
def take_near_miss(state: SiteState, home: CurrentHome, conditions: Text, version: Text) -> Response:
    try:
        changed = dict(json.loads(conditions))
    except (ValueError, TypeError, RecursionError):
        raise InputError("That change cannot be read. Reload your profile.") from None
    return _save(state, with_conditions(read_text(home.profile_path), changed), version)


@router.post("/undo")
def undo(state: SiteState, home: ReloadedHome, version: Text) -> Response:
    """Go back to the latest earlier profile that has no mistake."""
    if not (text := editing.earlier_text(home)):
        raise InputError("There is no earlier profile to go back to.")
    return _save(state, text, version)


@router.get("/file")
def file(request: Request, home: ReloadedHome) -> Response:
    return _file_page(request, home, read_text(home.profile_path), editing.mistake_in_profile(home))


@router.post("/file")
def save_file(request: Request, state: SiteState, home: ReloadedHome, text: Text, version: Text) -> Response:
    text = with_unix_lines(text).rstrip("\n") + "\n"
    if mistake := editing.mistake_in(home, text):
        return _file_page(request, home, text, mistake, version)
    return _save(state, text, version)


@router.post("/cv", max_body_size=MAX_UPLOAD_BYTES)
def replace_cv(request: Request, home: CurrentHome, cv: UploadFile | None = None, remove: Text = "") -> Response:
    """Keep or delete the CV that jobs are compared with. The conditions stay as they are."""
    try:
        if remove:
            home.cv_path.unlink(missing_ok=True)
        elif cv and cv.filename:
            with uploaded(cv, "Your CV") as path:
                save_cv(home, cv_text(path))
    except InputError as error:
        return _form_page(request, home, 400, mistake=Mistake(None, str(error)))
    return RedirectResponse("/profile#your-cv", 303)


@router.get("/rescore")
def rescore_offer(request: Request, state: SiteState, home: CurrentHome) -> Response:
    scorer, command = Scorer(home), state.crawl.command("rescore")
    plan = rescoring.plan(scorer) if scorer.use_claude else None
    return render(request, "owner/rescore.html", plan=plan, command=command)


@router.post("/rescore")
def rescore(state: SiteState) -> Response:
    state.crawl.start_command("rescore", "--yes")
    return RedirectResponse("/profile#rescore", 303)


def _version(home: Home) -> str:
    return short_hash(read_text(home.profile_path))


def _save(state: State, text: str, version: str | None = None) -> Response:
    """Save and apply a profile, unless the file is no longer the `version` that the user saw."""
    if text == read_text(state.home.profile_path):  # the form was sent twice
        return RedirectResponse("/profile", 303)
    if version not in (None, _version(state.home)):
        raise HTTPException(409, f"{_STALE} Go back and reload it.")
    change = save_and_apply(state, text)
    counts = {"gained": change.gained, "lost": change.lost} if change else {}
    return RedirectResponse(f"/profile?{urlencode({'saved': _version(state.home), **counts})}", 303)


def _form_page(request: Request, home: Home, status_code: int = 200, **given: object) -> Response:
    context = {
        "groups": fields.GROUPS,
        "typed": fields.as_typed(home.profile.prefilter),
        "prose": own_words(read_text(home.profile_path)),
        "described": describe_conditions(home.profile.prefilter),
        "version": _version(home),
        "is_scouting": home.config.scouting.enabled,
        "cv_words": len(read_text(home.cv_path).split()),
        "max_cv_bytes": MAX_PDF_BYTES,
        "has_claude": home.config.claude.is_set_up,
        **dict.fromkeys(("mistake", "change", "saved")),
    }
    return render(request, "owner/profile.html", status_code=status_code, **context | given)


def _file_page(request: Request, home: Home, text: str, mistake: str | None, version: str | None = None) -> Response:
    return render(
        request,
        "owner/profile-file.html",
        status_code=400 if version else 200,
        text=text,
        mistake=mistake,
        line=editing.line_of_mistake(text, mistake) if mistake else None,
        version=version or _version(home),
        can_go_back=bool(editing.mistake_in_profile(home) and editing.earlier_text(home)),
    )
