"""The form through which every decision is made and every note is saved."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from pydantic import BaseModel
from sqlalchemy import Connection

from jobspiders.items import Decision, Record, SkipReason, utc_now
from jobspiders.store import postings
from jobspiders.store.ledger import Stage
from jobspiders.triage import actions, snoozing
from jobspiders.triage.decisions import STAGES, mark_named
from jobspiders.triage.states import DecisionState, NoteState
from jobspiders.web import jobs
from jobspiders.web.owner.forms import changed, local_path
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState

router = APIRouter()
MAX_NOTE_LENGTH = 10_000


class DecisionForm(BaseModel):
    """The form's fields. `versions` and `note_version` say what the page showed, so that a later change is kept."""

    ids: str
    siblings: str = ""  # the same job's other postings, which share any decision but a stage of an application
    decision: str = ""
    reason: SkipReason | None = None
    snooze_days: int | None = None  # in place of a decision, on the page that has the note beside it
    versions: str = ""
    note: str = ""
    note_version: str = ""
    confirmed: bool = False
    back: str = "/review"

    @property
    def edited_note(self) -> str | None:
        """Return the note if the user has edited it, and otherwise None."""
        return None if NoteState("", self.note).version == self.note_version else self.note


class StaleForm(Exception):
    """Raised when the decision or note has changed since the form's page was loaded."""


def versions_of(db: Connection, records: list[Record]) -> str:
    """Return the value of `versions` for a form that shows these postings."""
    return " ".join(f"{each.posting_id}:{each.version}" for each in DecisionState.of_all(db, records) if each.version)


@router.post("/decide")
def decide(request: Request, state: SiteState, form: Annotated[DecisionForm, Form()]) -> Response:
    """Save a decision, a note or both for one or more postings."""
    note, now = form.edited_note, utc_now()
    if note and len(note.replace("\r\n", "\n")) > MAX_NOTE_LENGTH:
        raise HTTPException(422, f"A note can have {MAX_NOTE_LENGTH:,} characters. Go back, and shorten it.")
    chosen = form.decision or ("skipped" if form.reason else "")  # a button sends only one field
    decision = mark_named(chosen) if chosen else None
    with state.home.store.write() as db:
        records = postings.in_order(db, dict.fromkeys(form.ids.split()))
        if not records:
            raise jobs.no_such_posting()
        ids = [record.id for record in records]
        siblings = [] if decision in STAGES else postings.by_ids(db, form.siblings.split())
        try:
            _check_note(form, records)
            decides = bool(chosen) and _is_new_decision(db, form, [*records, *siblings], decision)
        except StaleForm as error:
            return _conflict(request, form, str(error))
        if not decides:
            change_id = None if note is None else actions.write_note(db, ids, note, now)
            if form.snooze_days is not None:
                change_id = snoozing.snooze(db, [*ids, *(each.id for each in siblings)], form.snooze_days, now)
        elif decision is None and not form.confirmed and actions.applications_of(db, ids):
            return _ask_to_confirm(request, db, form, ids)
        else:
            change_id = actions.mark(
                db, ids, decision, note, now, siblings=[each.id for each in siblings], reason=form.reason
            )
    return changed(request, change_id, form.back)


def _check_note(form: DecisionForm, records: list[Record]) -> None:
    expected = form.note_version, NoteState("", form.note).version
    if form.edited_note is not None and any(NoteState("", each.note).version not in expected for each in records):
        raise StaleForm("This job's note was changed elsewhere after this page was loaded.")


def _is_new_decision(
    db: Connection, form: DecisionForm, records: list[Record], decision: Decision | Stage | None
) -> bool:
    """Return False for a form that is sent again after it took effect, and refuse any other stale one."""
    shown = dict(pair.partition(":")[::2] for pair in form.versions.split())
    states = DecisionState.of_all(db, records)
    stale = [state for state in states if state.version != shown.get(state.posting_id, "")]
    if not all(_has_decision(state, decision) for state in stale):
        raise StaleForm("This job's decision was changed elsewhere after this page was loaded.")
    return not (stale and all(_has_decision(state, decision) for state in states))


def _has_decision(state: DecisionState, decision: Decision | Stage | None) -> bool:
    application = state.application
    if decision in STAGES:
        return application is not None and (application.stage, application.decision) == (decision, state.decision)
    return state.decision == decision and (decision is not None or application is None)


def _conflict(request: Request, form: DecisionForm, message: str) -> Response:
    context = {"message": message, "note": form.edited_note, "back": local_path(form.back)}
    return render(request, "owner/stale.html", status_code=409, **context)


def _ask_to_confirm(request: Request, db: Connection, form: DecisionForm, ids: list[str]) -> Response:
    return render(
        request,
        "owner/confirm.html",
        heading="Remove this application?",
        message="Clearing the decision also takes the application and its history out of your ledger.",
        applications=actions.applications_of(db, ids),
        button="Remove the application",
        fields=form.model_dump(exclude={"confirmed", "back"}, exclude_none=True),
        back=local_path(form.back),
    )
