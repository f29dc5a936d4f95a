"""Records what a person decided. Scoring never overrides it."""

from datetime import datetime
from typing import cast, get_args

from sqlalchemy import Connection

from jobspiders.config.reading import suggest
from jobspiders.errors import InputError
from jobspiders.intake.closing import settle
from jobspiders.items import Decision, Record
from jobspiders.store import postings

DECISIONS: tuple[str, ...] = get_args(Decision)


def decision_named(word: str) -> Decision:
    name = {"dismissed": "skipped"}.get(word.lower(), word.lower())
    if name not in DECISIONS:
        raise InputError(f'"{word}" is not a decision. {suggest(word, DECISIONS)}')
    return cast(Decision, name)


def decide(db: Connection, record: Record, decision: Decision | None, note: str | None, now: datetime) -> None:
    record.decision, record.decided_at, record.note = decision, now, note or record.note
    postings.save(db, [record], "decision", "decided_at", "note")
    settle(db, [record.id], now)
