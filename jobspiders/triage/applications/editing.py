"""Adds and edits applications, with or without a stored posting. Each function makes one undoable change."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from jobspiders.errors import InputError, terminal_only
from jobspiders.ingest.closing import update_listed
from jobspiders.items import Record
from jobspiders.parsing.text import clean_line, strip_control_chars
from jobspiders.parsing.urls import MAX_URL_LENGTH, as_web_url
from jobspiders.rules.identity import company_key, normalise
from jobspiders.rules.sources import Sources
from jobspiders.store import ledger, postings
from jobspiders.store.ledger import Application, Stage, Step
from jobspiders.triage import actions, lookup
from jobspiders.triage.history import recording
from jobspiders.triage.states import ApplicationState, State, states_of

MAX_LINE_LENGTH, MAX_TEXT_LENGTH = 500, 10_000
_LINES = ("company", "title", "channel", "pay", "cv_version", "next_step")


def numbered(db: Connection, number: int) -> Application:
    """Return the application with this number, or raise InputError."""
    if application := ledger.by_number(db, number):
        return application
    raise InputError(
        f"No application has the number {number}." + terminal_only(" `jobspiders ledger list` shows them.")
    )


def add(db: Connection, new: Application, sources: Sources, now: datetime) -> tuple[Application, int | None]:
    """Add an application, and return it with the change's id. One that the ledger has already is returned with None.

    A link to a stored posting supplies the company and the title, and a link to a known kind of board the company.
    """
    new = _cleaned(replace(new, history=new.steps), Application())
    record = _locate(db, new, sources)
    if not (new.url or new.company or new.title):
        raise InputError("Give the job's link, or its company and title.")
    if new.url and not (record or new.company) and (board := sources.board_at(new.url)):
        new.company = board.name if board.kind.is_employers_own else None
    if known := (ledger.of_posting(db, record.id) if record else None) or _same_as(db, new, sources):
        return known, None
    if record:
        new.company, new.title = new.company or record.posting.company, new.title or record.posting.title
    with recording(db, f"Added the application: {new.name}", states_of(db, [record] if record else []), now) as result:
        _save(db, new, record, now)
        if not record:
            result.earlier.append(ApplicationState.before_adding(new))
    return new, result.change_id


def edit(db: Connection, old: Application, new: Application, sources: Sources, now: datetime) -> int | None:
    """Replace an application with its edited copy, and return the change's id.

    The stage and the date applied follow from the copy's history.
    """
    new = _cleaned(new, old)
    if not (new.url or new.company or new.title):
        raise InputError("An application needs a link, a company or a title.")
    record = next(iter(postings.by_ids(db, filter(None, [old.posting_id]))), None)
    states: list[State] = [] if record else [ApplicationState.of(old, renamed=new)]
    if not record and new.url != old.url:
        record = _locate(db, new, sources)
        if record and (other := ledger.of_posting(db, record.id)):
            raise InputError(f"That link belongs to application {other.id}, {other.name}. Remove one of the two.")
    states += states_of(db, [record] if record else [])
    with recording(db, f"Edited: {new.name}", states, now) as result:
        if record and new.history != old.steps:
            _release_note(record, old, new)
        is_moved = (new.history, record and record.id) != (old.steps, old.posting_id)
        _save(db, new, record if is_moved else None, now)
    return result.change_id


def move(db: Connection, application: Application, stage: Stage, now: datetime) -> int | None:
    """Move an application to a stage as of now, and return the change's id."""
    if application.posting_id:
        return actions.mark(db, [application.posting_id], stage, None, now)
    return actions.mark(db, [], stage, None, now, unlinked=[application])


def at(db: Connection, reference: str, sources: Callable[[], Sources]) -> Application | None:
    """Return the application that the user names by its number or its link, or None."""
    if (digits := reference.strip().removeprefix("#")).isdecimal() and len(digits) < 19:
        return ledger.by_number(db, int(digits))
    if not lookup.is_url(reference):
        return None
    url, url_id = as_web_url(reference), sources().id_at(reference)
    found = [
        each for each in ledger.applications(db) if (url_id and each.url_id == url_id) or (url and each.url == url)
    ]
    if len(found) > 1:
        names = "; ".join(f"{each.id} ({each.name})" for each in found[:5])
        raise InputError(f"Several applications have that link: {names}. Give the number of one.")
    return next(iter(found), None)


def _release_note(record: Record, old: Application, new: Application) -> None:
    """Clear the posting's note where the edited steps supply it, so that saving copies their latest note to it.

    A note that was written on the posting itself goes into the history, before the new step that replaces it.
    """
    if record.note in [step.note for step in old.history]:
        record.note = None
    elif len(new.history) > len(old.steps) and new.history[-1].note and record.note:
        new.history.insert(-1, Step(new.history[-2].stage, None, record.note))
        record.note = None


def _save(db: Connection, application: Application, record: Record | None, now: datetime) -> None:
    if record:
        ledger.attach(db, application, record, now)
        update_listed(db, [record.id], now)
    else:
        ledger.save(db, application)


def _locate(db: Connection, application: Application, sources: Sources) -> Record | None:
    """Set the application's `url_id`, and return the stored posting that its link leads to."""
    application.url_id = sources.id_at(application.url) if application.url else None
    return lookup.by_url(db, application.url, sources) if application.url else None


def _same_as(db: Connection, new: Application, sources: Sources) -> Application | None:
    """Find an application to the same job: by a link that surely names one job, or else by name and day."""

    def name(each: Application) -> tuple[str, str]:
        return company_key(each.company or ""), normalise(each.title or "")

    def is_same(each: Application) -> bool:
        if new.url and each.url:
            is_same_link = new.url == each.url or (new.url_id is not None and new.url_id == each.url_id)
            return is_same_link and (not new.title or name(each) == name(new) or bool(sources.job_at(new.url)))
        days = {moment and moment.date() for moment in (new.applied_at, each.applied_at)}
        return any(name(new)) and name(each) == name(new) and len(days) == 1

    return next(filter(is_same, ledger.applications(db)), None)


def _cleaned(new: Application, old: Application) -> Application:
    """Return a copy with clean text, or raise InputError. What is unchanged is accepted, as an import wrote it."""
    changes: dict[str, Any] = {name: _line(name, getattr(new, name), getattr(old, name)) for name in _LINES}
    notes = [step.note for step in old.history]
    history = [
        step if step.note in notes else replace(step, note=_text("note", step.note)) for step in new.history
    ] or new.steps
    return replace(
        new,
        **changes,
        url=new.url if new.url == old.url else _link(new.url),
        contacts=new.contacts if new.contacts == old.contacts else _text("list of contacts", new.contacts),
        extra={key: value for key, text in new.extra.items() if (value := strip_control_chars(text).strip())},
        history=history,
        stage=history[-1].stage,
        applied_at=history[0].at,
    )


def _line(name: str, text: str | None, old: str | None) -> str | None:
    return text if text == old else _limited(name.replace("_", " "), clean_line(text or ""), MAX_LINE_LENGTH)


def _text(name: str, text: str | None) -> str | None:
    return _limited(name, strip_control_chars(text or "").replace("\r\n", "\n").strip(), MAX_TEXT_LENGTH)


def _limited(name: str, text: str, limit: int) -> str | None:
    if len(text) > limit:
        raise InputError(f"The {name} can have {limit:,} characters, and this has {len(text):,}. Shorten it.")
    return text or None


def _link(text: str | None) -> str | None:
    if not (text := _limited("link", (text or "").strip(), MAX_URL_LENGTH)):
        return None
    if len(text.split()) > 1 or not (url := as_web_url(text)):
        raise InputError(f'"{text[:60]}" is not a web address. Paste the link to the job, or leave it out.')
    return url
