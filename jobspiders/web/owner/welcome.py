"""The first visit: a sentence or a CV, how it was read, and the first matches as they arrive."""

from itertools import chain
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Form, Request, Response, UploadFile
from fastapi.responses import RedirectResponse

from jobspiders.admin.setup import homes
from jobspiders.admin.setup.answers import Answers, read_line
from jobspiders.admin.setup.collecting import EXAMPLE, AnswerCollector
from jobspiders.admin.setup.cv import MAX_PDF_BYTES
from jobspiders.admin.setup.drafting import draft
from jobspiders.config.profile import parse_profile
from jobspiders.config.profile_editing import with_conditions
from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.rules.condition_words import describe_conditions
from jobspiders.spiders.registry import catalogue
from jobspiders.store import postings, queue
from jobspiders.store.entries import entries
from jobspiders.triage.tuning import fields
from jobspiders.triage.tuning.editing import checked_profile
from jobspiders.triage.tuning.undoable import recording_profile
from jobspiders.web.owner.condition_forms import Mistake, TypedFields, with_unix_lines
from jobspiders.web.owner.current import ReloadedHome
from jobspiders.web.owner.uploads import MAX_UPLOAD_BYTES, uploaded
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState
from jobspiders.web.wording import in_site_words

router = APIRouter(prefix="/welcome", max_body_size=MAX_UPLOAD_BYTES)
MAX_SHOWN = 8
Text = Annotated[str, Form()]


@router.get("")
def welcome(request: Request, home: ReloadedHome, tasks: BackgroundTasks, again: bool = False) -> Response:
    if not (again or homes.is_blank(home)):
        return RedirectResponse("/review", 303)
    # The places and lexicons take seconds to load, which can happen while the user types.
    tasks.add_task(lambda: AnswerCollector(home, Answers()).add_sentence(EXAMPLE))
    return _question(request, home)


@router.post("")
def read(request: Request, home: ReloadedHome, sentence: Text = "", cv: UploadFile | None = None) -> Response:
    """Show how the sentence and the CV were read. Nothing is saved yet."""
    collector = AnswerCollector(home, Answers())
    try:
        if cv and cv.filename:
            with uploaded(cv, "Your CV") as path:
                collector.add_cv(path)
        if sentence.strip():
            collector.add_sentence(read_line(sentence))
        if collector.answers == Answers():
            raise InputError("Say what job you want, or choose your CV.")
        text = draft(collector.answers)
        notes = collector.notes(checked_profile(home, text), how_to_add_a_role="Add one under Role.")
    except InputError as error:
        return _question(request, home, sentence, Mistake.of(error).message)
    return _conditions_page(request, home, text, collector.answers.cv.text if collector.answers.cv else "", notes)


@router.post("/profile")
def correct_or_save(
    request: Request,
    state: SiteState,
    home: ReloadedHome,
    typed: TypedFields,
    text: Text,
    cv: Text = "",
    clear: Text = "",
    save: Text = "",
) -> Response:
    text, cv = with_unix_lines(text), with_unix_lines(cv)
    typed = {**typed, **{each.key: [] for each in fields.GROUPS.get(clear, [])}}
    before = parse_profile(text, home.profile_path).prefilter
    corrected = with_conditions(text, fields.changed_conditions(before, typed))
    try:
        wanted = checked_profile(home, corrected).prefilter
    except InputError as error:
        return _conditions_page(request, home, text, cv, [], typed, Mistake.of(error))
    if not save:
        return _conditions_page(request, home, corrected, cv, [])
    if cv:
        homes.save_cv(home, cv)
    with recording_profile(home, utc_now()):
        homes.create(home, corrected, catalogue(), lists=homes.seeks_us_internship(wanted))
    state.crawl.read_due_boards(scout=True)
    return RedirectResponse("/welcome/matches", 303)


@router.get("/matches")
def first_matches(request: Request, state: SiteState, home: ReloadedHome) -> Response:
    """Show the best matches so far. It leaves it to the crawl to download the model, so that it opens at once."""
    if homes.is_blank(home):
        return RedirectResponse("/welcome", 303)
    with home.store.read() as db:
        groups, is_whole = queue.read(db, queue.Filters("queued"), MAX_SHOWN)
        shown = entries(db, postings.in_order(db, chain(*groups[:MAX_SHOWN])))
    response = render(
        request,
        "owner/first-matches.html",
        entries=shown,
        total=len(groups),
        is_whole=is_whole,
        described=describe_conditions(home.profile.prefilter),
        scouting=state.scouting.latest(home),
    )
    response.background = state.scouting.recount_later(home)
    return response


def _question(request: Request, home: Home, sentence: str = "", error: str = "") -> Response:
    return render(
        request,
        "owner/welcome.html",
        status_code=400 if error else 200,
        sentence=sentence,
        error=error,
        example=EXAMPLE,
        max_cv_bytes=MAX_PDF_BYTES,
        has_profile=home.profile_path.exists(),
    )


def _conditions_page(
    request: Request,
    home: Home,
    text: str,
    cv: str,
    notes: list[tuple[str, str]],
    typed: fields.Typed | None = None,
    mistake: Mistake | None = None,
) -> Response:
    wanted = parse_profile(text, home.profile_path).prefilter
    return render(
        request,
        "owner/reading.html",
        status_code=400 if mistake else 200,
        text=text,
        cv=cv,
        notes=[(label, in_site_words(note)) for label, note in notes],
        described=dict(describe_conditions(wanted)),
        is_anywhere=not (wanted.near or wanted.countries),
        typed=typed or fields.as_typed(wanted),
        mistake=mistake,
        has_profile=home.profile_path.exists(),
        will_scout=home.config.scouting.enabled or homes.is_blank(home),
        groups=fields.GROUPS,
    )
