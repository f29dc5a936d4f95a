"""The parts of the user's data that a change can alter, each of which can be read and put back.

To make other data undoable, add a class with `current`, `restore` and `version` to `State`. The history stores
these as JSON, so a tag or a field must not be renamed, and a new field needs a default.
"""

from dataclasses import replace
from datetime import datetime
from typing import Any, Self

import msgspec
from sqlalchemy import Connection

from jobspiders.config.profile import Prefilter, load_profile
from jobspiders.config.text_files import read_text
from jobspiders.home import Home
from jobspiders.ingest.closing import update_listed
from jobspiders.items import Decision, Record, SkipReason
from jobspiders.rules.identity import short_hash, short_hash_of_bytes
from jobspiders.store import ledger, postings, saved_views, snoozes
from jobspiders.store.ledger import Application
from jobspiders.triage.decisions import forget
from jobspiders.triage.tuning.editing import save_conditions, save_profile


class DecisionState(msgspec.Struct, tag="decision", frozen=True):
    """A posting's decision and its application."""

    posting_id: str
    decision: Decision | None = None
    decided_at: datetime | None = None
    application: Application | None = None
    skip_reason: SkipReason | None = None

    @classmethod
    def of(cls, db: Connection, record: Record) -> Self:
        return cls.of_all(db, [record])[0]

    @classmethod
    def of_all(cls, db: Connection, records: list[Record]) -> list[Self]:
        applied = ledger.of_postings(db, (record.id for record in records))
        return [
            cls(each.id, each.decision, each.decided_at, applied.get(each.id), each.skip_reason) for each in records
        ]

    def current(self, db: Connection) -> Self:
        found = postings.by_ids(db, [self.posting_id])
        return self.of(db, found[0]) if found else type(self)(self.posting_id)

    def restore(self, db: Connection, now: datetime) -> None:
        for record in postings.by_ids(db, [self.posting_id]):
            if existing := ledger.of_posting(db, record.id):
                ledger.remove(db, existing)
            if self.application:
                ledger.restore(db, self.application)
            record.decision, record.decided_at, record.skip_reason = self.decision, self.decided_at, self.skip_reason
            postings.save(db, [record], "decision", "decided_at", "skip_reason")
            update_listed(db, [record.id], now)

    @property
    def version(self) -> str:
        """A hash that differs for any two states, and is empty for an undecided posting."""
        if self.decision is None and self.application is None:
            return ""
        reason = [self.skip_reason] if self.skip_reason else []
        return short_hash(self.decision, self.decided_at, application_version(self.application), *reason)


class NoteState(msgspec.Struct, tag="note", frozen=True):
    """A posting's note."""

    posting_id: str
    note: str | None = None

    def current(self, db: Connection) -> Self:
        found = postings.by_ids(db, [self.posting_id])
        return type(self)(self.posting_id, found[0].note if found else None)

    def restore(self, db: Connection, now: datetime) -> None:
        for record in postings.by_ids(db, [self.posting_id]):
            record.note = self.note
            postings.save(db, [record], "note")

    @property
    def version(self) -> str:
        # Browsers rewrite the line endings of a text area, which is no edit.
        lines = (self.note or "").strip().splitlines()
        return short_hash(*lines) if lines else ""


class ApplicationState(msgspec.Struct, tag="application", frozen=True):
    """An application that has no stored posting. Its job is named too, since SQLite gives a freed number out again."""

    number: int
    job: tuple[str | None, str | None, str | None]
    application: Application | None = None
    new_job: tuple[str | None, str | None, str | None] | None = None  # what the change renames it to

    @classmethod
    def of(cls, application: Application, renamed: Application | None = None) -> Self:
        return cls(application.id or 0, _job(application), application, _job(renamed) if renamed else None)

    @classmethod
    def before_adding(cls, application: Application) -> Self:
        return cls(application.id or 0, _job(application))

    def current(self, db: Connection) -> Self:
        found = ledger.by_number(db, self.number)
        is_same = found is not None and _job(found) in (self.job, self.new_job)
        return type(self)(self.number, self.job, found if is_same else None, self.new_job)

    def restore(self, db: Connection, now: datetime) -> None:
        if existing := self.current(db).application:
            forget(db, existing, now)
        if self.application:
            ledger.restore(db, self.application)
            arrived = postings.by_ids_or_aliases(db, [self.application.url_id or ""])
            ledger.join(db, arrived.values(), now)

    @property
    def version(self) -> str:
        return application_version(self.application)


class SnoozeState(msgspec.Struct, tag="snooze", frozen=True):
    """The time until which a posting is snoozed."""

    posting_id: str
    until: datetime | None = None

    def current(self, db: Connection) -> Self:
        return type(self)(self.posting_id, snoozes.ends(db, [self.posting_id]).get(self.posting_id))

    def restore(self, db: Connection, now: datetime) -> None:
        for record in postings.by_ids(db, [self.posting_id]):
            snoozes.set_end(db, record.id, self.until)

    @property
    def version(self) -> str:
        return str(self.until)


class ViewState(msgspec.Struct, tag="view", frozen=True):
    """A saved view."""

    name: str
    options: str | None = None

    def current(self, db: Connection) -> Self:
        return type(self)(self.name, saved_views.by_name(db).get(self.name))

    def restore(self, db: Connection, now: datetime) -> None:
        saved_views.save(db, self.name, self.options)

    @property
    def version(self) -> str:
        return self.options or ""


class ConditionState(msgspec.Struct, tag="condition", frozen=True):
    """One condition in profile.md. The history does not store the home, which may be moved."""

    home: Home
    key: str
    value: Any = None

    def current(self, db: Connection) -> Self:
        value = getattr(load_profile(self.home.profile_path).prefilter, self.key)
        return type(self)(self.home, self.key, None if value == getattr(Prefilter(), self.key) else value)

    def restore(self, db: Connection, now: datetime) -> None:
        save_conditions(self.home, {self.key: self.value})

    @property
    def version(self) -> str:
        return msgspec.json.encode(self.value).decode()


class ProfileState(msgspec.Struct, tag="profile", frozen=True):
    """The whole text of profile.md."""

    home: Home
    text: str = ""

    def current(self, db: Connection) -> Self:
        return type(self)(self.home, read_text(self.home.profile_path))

    def restore(self, db: Connection, now: datetime) -> None:
        save_profile(self.home, self.text)

    @property
    def version(self) -> str:
        return short_hash_of_bytes(self.text.encode())


State = DecisionState | NoteState | ApplicationState | SnoozeState | ViewState | ConditionState | ProfileState


def encode(states: list[State]) -> str:
    return msgspec.json.encode(states, enc_hook=lambda _home: None).decode()


def decode(home: Home, text: str) -> list[State]:
    return msgspec.json.decode(text, type=list[State], dec_hook=lambda _type, _value: home)


def states_of(db: Connection, records: list[Record]) -> list[State]:
    """Return all that the user has decided and written about these postings."""
    return [state for each in records for state in (DecisionState.of(db, each), NoteState(each.id, each.note))]


def _job(application: Application) -> tuple[str | None, str | None, str | None]:
    return application.company, application.title, application.url


def application_version(application: Application | None) -> str:
    """Hash an application without its number, which changes if another has taken it before it is restored."""
    return short_hash_of_bytes(msgspec.json.encode(replace(application, id=None))) if application else ""
