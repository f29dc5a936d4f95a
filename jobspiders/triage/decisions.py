"""Records the user's decisions, and keeps the ledger in step with them. Scoring never overrides a decision."""

from dataclasses import replace
from datetime import datetime
from typing import cast, get_args

from sqlalchemy import Connection

from jobspiders.config.loader import suggest
from jobspiders.errors import InputError
from jobspiders.ingest.closing import update_listed
from jobspiders.items import Decision, Record, SkipReason
from jobspiders.parsing.text import strip_control_chars
from jobspiders.store import ledger, postings
from jobspiders.store.ledger import Application, Stage, Step

DECISIONS: tuple[str, ...] = get_args(Decision)
STAGES: tuple[str, ...] = get_args(Stage)
CLEAR = "clear"
_SYNONYMS = {
    "dismissed": "skipped",
    "dismiss": "skipped",
    "skip": "skipped",
    "star": "starred",
    "archive": "archived",
    "interview": "interviewing",
    "cleared": CLEAR,
    "none": CLEAR,
    "undecided": CLEAR,
}


def mark_named(word: str) -> Decision | Stage | None:
    """Parse a word that the user typed into a decision or stage, or None for "clear". Raise InputError if unknown."""
    name = _named(word, (*DECISIONS, "withdrawn", CLEAR))
    return None if name == CLEAR else cast(Decision | Stage, name)


def decide(
    db: Connection,
    record: Record,
    decision: Decision | Stage | None,
    note: str | None,
    now: datetime,
    *,
    on: datetime | None = None,
    channel: str | None = None,
    reason: SkipReason | None = None,
) -> Application | None:
    """Record a decision, and return the posting's application as it now is, or as it was when it was removed.

    A stage also goes into the ledger, dated `on` or now. None clears the decision and removes the application. An empty
    note removes the previous one. `reason` says why a posting is skipped.
    """
    if reason and decision != "skipped":
        raise InputError("A reason says why you skip a posting. Give it with `skipped` only.")
    record.skip_reason = (reason or record.skip_reason) if decision == "skipped" else None
    application = ledger.of_posting(db, record.id)
    if note is not None:
        record.note = note = strip_control_chars(note).strip() or None
    if decision in STAGES:
        application = application or _application_to(record)
        application.channel = channel or application.channel
        _advance(application, Step(cast(Stage, decision), on, note), now)
        ledger.save(db, application)
        record.decision = application.decision
    else:
        record.decision = cast(Decision | None, decision)
        if application and decision is None:
            ledger.remove(db, application)
    record.decided_at = min(on or now, now) if decision else None
    postings.save(db, [record], *ledger.DECIDED_FIELDS)
    update_listed(db, [record.id], now)
    return application


def decide_unlinked(
    db: Connection,
    application: Application,
    stage: Decision | Stage | None,
    note: str | None,
    now: datetime,
    *,
    on: datetime | None = None,
    channel: str | None = None,
) -> None:
    """Record a stage of an application that has no stored posting. None removes the application."""
    if stage is None:
        ledger.remove(db, application)
        return
    if stage not in STAGES:
        raise InputError(f"{application.name} is an application, so it takes a stage: {', '.join(STAGES)}.")
    changed = replace(application, history=application.steps, channel=channel or application.channel)
    _advance(changed, Step(cast(Stage, stage), on, strip_control_chars(note or "").strip() or None), now)
    ledger.save(db, changed)


def forget(db: Connection, application: Application, now: datetime) -> None:
    """Remove an application from the ledger, and clear the decision that it gave its posting."""
    for record in postings.by_ids(db, filter(None, [application.posting_id])):
        if record.decision == application.decision:
            decide(db, record, None, None, now)
    ledger.remove(db, application)


def _named(word: str, choices: tuple[str, ...]) -> str:
    name = word.strip().lower()
    if _SYNONYMS.get(name, name) not in choices:
        raise InputError(f'"{word}" is not a decision. {suggest(word, choices)}')
    return _SYNONYMS.get(name, name)


def _application_to(record: Record) -> Application:
    posting, link = record.posting, record.facts.link
    return Application(
        company=posting.company,
        title=posting.title,
        url=record.link or None,
        url_id=record.alias or record.id,
        posting_id=record.id,
        channel=link.ats_kind if link else None,
    )


def _advance(application: Application, step: Step, now: datetime) -> None:
    """Add a step to the history. "applied" again corrects the first step; a repeated stage needs a new date or note."""
    history, today = application.history, now.astimezone()
    repeats = bool(history) and step.stage == application.stage
    if not history:
        history.append(Step("applied"))
    if step.stage == "applied":
        application.applied_at = step.at or application.applied_at or today
        history[0] = Step("applied", application.applied_at, history[0].note or step.note)
        is_new_step = application.stage != "applied" or bool(step.note and step.note not in (s.note for s in history))
    else:
        last = history[-1]
        is_new_step = not repeats or step.at not in (None, last.at) or step.note not in (None, last.note)
    if is_new_step:
        history.append(replace(step, at=step.at or today))
    application.stage = step.stage
