"""Records what a person decided. Scoring never overrides it."""

from dataclasses import replace
from datetime import datetime
from typing import cast, get_args

from sqlalchemy import Connection

from jobspiders.config.loader import suggest
from jobspiders.errors import InputError
from jobspiders.ingest.closing import settle
from jobspiders.items import Decision, Record
from jobspiders.parsing.text import storable
from jobspiders.store import ledger, postings
from jobspiders.store.ledger import Application, Stage, Step

DECISIONS: tuple[str, ...] = get_args(Decision)
STAGES: tuple[str, ...] = get_args(Stage)
CLEAR = "clear"
_OTHER_WORDS = {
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
    """Anything that `decide` takes."""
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
) -> Application | None:
    """A stage goes into the ledger too, dated `on` or now. None clears the decision, and its application with it.

    An empty note removes the last one. Returns the posting's application, as it now is or as it was removed.
    """
    application = ledger.of_posting(db, record.id)
    if note is not None:
        record.note = note = storable(note).strip() or None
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
    settle(db, [record.id], now)
    return application


def forget(db: Connection, application: Application, now: datetime) -> None:
    """Take an application out of the ledger, with the decision that it gave its posting."""
    for record in postings.by_ids(db, filter(None, [application.posting_id])):
        if record.decision == application.decision:
            decide(db, record, None, None, now)
    ledger.remove(db, application)


def _named(word: str, choices: tuple[str, ...]) -> str:
    name = word.strip().lower()
    if _OTHER_WORDS.get(name, name) not in choices:
        raise InputError(f'"{word}" is not a decision. {suggest(word, choices)}')
    return _OTHER_WORDS.get(name, name)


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
    """Saying "applied" again corrects the first step. Saying a later stage again is a further round, if it adds any."""
    history, today = application.history, now.astimezone()
    repeats = bool(history) and step.stage == application.stage
    if not history:
        history.append(Step("applied"))
    if step.stage == "applied":
        application.applied_at = step.at or application.applied_at or today
        history[0] = Step("applied", application.applied_at, history[0].note or step.note)
        is_news = application.stage != "applied" or bool(step.note and step.note not in (s.note for s in history))
    else:
        last = history[-1]
        is_news = not repeats or step.at not in (None, last.at) or step.note not in (None, last.note)
    if is_news:
        history.append(replace(step, at=step.at or today))
    application.stage = step.stage
