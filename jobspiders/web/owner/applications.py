"""The pages on which the owner adds, follows and edits applications."""

from io import BytesIO
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Connection

from jobspiders.errors import InputError
from jobspiders.exports.applications import calendar, write_spreadsheet
from jobspiders.items import utc_now
from jobspiders.spiders.registry import catalogue
from jobspiders.store import agenda, ledger
from jobspiders.store.changes import Change
from jobspiders.store.ledger import Application
from jobspiders.triage import actions
from jobspiders.triage.applications import editing, naming, overview
from jobspiders.triage.decisions import STAGES
from jobspiders.triage.states import application_version
from jobspiders.web.owner.application_forms import Fields, edited, fields_of, stage_named
from jobspiders.web.owner.forms import LastChange, changed, local_path
from jobspiders.web.paging import Page, PageNumber
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState

router = APIRouter(prefix="/applications")
PER_PAGE, CARDS_PER_STAGE = 100, 20
STALE = "This application was changed or removed elsewhere after this page was loaded."


async def _sent_fields(request: Request) -> Fields:
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


Sent = Annotated[Fields, Depends(_sent_fields)]


@router.get("")
def applications(
    request: Request,
    state: SiteState,
    last: LastChange,
    view: Literal["board", "table"] = "board",
    stage: str = "",
    q: str = "",
    sort: overview.Order = "date",
    page: PageNumber = 1,
) -> Response:
    now = utc_now()
    with state.home.store.view() as db:
        everything, events = overview.standings(db, now), agenda.events(db, now)
    found = overview.selected(everything, stage, q, sort)
    pager = Page.of(len(found), PER_PAGE, page)
    return render(
        request,
        "owner/applications.html",
        stages={name: [each for each in found if each.application.stage == name] for name in STAGES},
        rows=pager.cut(found),
        funnels=overview.funnel([each.application for each in everything]),
        here=f"{request.url.path}?{request.url.remove_query_params('change').query}".removesuffix("?"),
        asked={"view": view, "stage": stage, "q": q, "sort": sort},
        today=now.astimezone().date(),
        total=len(everything),
        events=events,
        pager=pager,
        max_cards=CARDS_PER_STAGE,
        version=application_version,
        last=last,
    )


@router.get("/export.csv")
def export(state: SiteState) -> Response:
    file = BytesIO()
    with state.home.store.read() as db:
        write_spreadsheet(file, overview.standings(db, utc_now()))
    return _download(file.getvalue(), "text/csv", "applications.csv")


@router.get("/calendar.ics")
def calendar_file(state: SiteState) -> Response:
    with state.home.store.read() as db:
        return _download(calendar(agenda.events(db, utc_now()), utc_now()), "text/calendar", "applications.ics")


@router.get("/new")
def new(request: Request) -> Response:
    return render(request, "owner/application_new.html", fields={"day_0": utc_now().astimezone().date()}, error=None)


@router.post("/new")
def add(request: Request, state: SiteState, sent: Sent) -> Response:
    try:
        new = naming.with_name_from_page(state.home, edited(Application(), sent, utc_now()), catalogue())
        with state.home.store.write() as db:
            application, change_id = editing.add(db, new, catalogue(), utc_now())
    except InputError as error:
        return render(request, "owner/application_new.html", status_code=422, fields=sent, error=error)
    if change_id is None and (note := sent.get("note_0", "").strip()) and not application.has_note(note):
        with state.home.store.read() as db:
            return _page(request, db, application, fields_of(application) | {"note_new": note}, is_known=True)
    if change_id is None:
        return RedirectResponse(f"/applications/{application.id}?known=1", 303)
    # Where the job's page gave no title, the user is taken to the form that has a field for it.
    return changed(request, change_id, "/applications" if application.title else f"/applications/{application.id}")


@router.get("/{number:int}")
def show(request: Request, state: SiteState, last: LastChange, number: int, known: bool = False) -> Response:
    with state.home.store.read() as db:
        if application := ledger.by_number(db, number):
            return _page(request, db, application, fields_of(application), last=last, is_known=known)
    raise HTTPException(404, "No application has this number. If you removed it, History can bring it back.")


@router.post("/{number:int}")
def save(request: Request, state: SiteState, sent: Sent, number: int) -> Response:
    now, back = utc_now(), f"/applications/{number}"
    with state.home.store.write() as db:
        if (old := _as_shown(db, number, sent)) is None:
            return _stale(request, db, number, sent, back)
        try:
            change_id = editing.edit(db, old, edited(old, sent, now), catalogue(), now)
        except InputError as error:
            return _page(request, db, old, sent, error=error)
    return changed(request, change_id, back)


@router.post("/{number:int}/move")
def move(request: Request, state: SiteState, sent: Sent, number: int) -> Response:
    stage, back = stage_named(sent.get("stage", "")), sent.get("back", "/applications")
    with state.home.store.write() as db:
        if application := _as_shown(db, number, sent):
            change_id = editing.move(db, application, stage, utc_now())
        elif (current := ledger.by_number(db, number)) and current.stage == stage:
            change_id = None  # the form was sent twice
        else:
            return _stale(request, db, number, sent, back)
    return changed(request, change_id, back)


@router.post("/{number:int}/remove")
def remove(request: Request, state: SiteState, sent: Sent, number: int) -> Response:
    with state.home.store.write() as db:
        if not (application := _as_shown(db, number, sent)):
            return _stale(request, db, number, sent, f"/applications/{number}")
        change_id = actions.remove_applications(db, [application], utc_now())
    return changed(request, change_id, "/applications")


def _as_shown(db: Connection, number: int, sent: Fields) -> Application | None:
    """Return the application if it is still as the form's page showed it."""
    application = ledger.by_number(db, number)
    return application if application and application_version(application) == sent.get("version") else None


def _stale(request: Request, db: Connection, number: int, sent: Fields, back: str) -> Response:
    """Refuse a stale form, and show whatever it has that is not stored, for the user to copy."""
    current = ledger.by_number(db, number)
    stored = [text.split() for text in fields_of(current).values()] if current else []
    typed = (text for name, text in sent.items() if not name.startswith(("version", "back", "stage", "remove")))
    unsaved = "\n".join(text for text in typed if text.strip() and text.split() not in stored)
    back = local_path(back) if current else "/applications"
    return render(request, "owner/stale.html", status_code=409, message=STALE, note=unsaved, back=back)


def _page(
    request: Request,
    db: Connection,
    application: Application,
    fields: Fields,
    *,
    error: InputError | None = None,
    last: Change | None = None,
    is_known: bool = False,
) -> Response:
    [standing] = overview.standings(db, utc_now(), [application])
    return render(
        request,
        "owner/application.html",
        status_code=422 if error else 200,
        standing=standing,
        application=application,
        fields=fields,
        version=application_version(application),
        stages=STAGES,
        today=utc_now().astimezone().date(),
        error=error,
        last=last,
        is_known=is_known,
    )


def _download(content: bytes, media_type: str, name: str) -> Response:
    return Response(content, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})
