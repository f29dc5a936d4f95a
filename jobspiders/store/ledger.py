"""Queries on the ledger of the user's applications."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import date, datetime
from typing import Literal

from sqlalchemy import ColumnElement, Connection, select

from jobspiders.items import Decision, Record
from jobspiders.store import postings
from jobspiders.store.schema import ledger
from jobspiders.store.statements import chunks, insert_new, is_among

Stage = Literal["applied", "interviewing", "offer", "rejected", "withdrawn"]
DECIDED_FIELDS = ("decision", "decided_at", "skip_reason", "note")


@dataclass(frozen=True, slots=True)
class Step:
    """One stage in the history of an application."""

    stage: Stage
    at: datetime | None = None
    note: str | None = None


@dataclass(slots=True)
class Application:
    """One row of the ledger. A field that the user's imported file left out, even the date, is None."""

    company: str | None = None
    title: str | None = None
    url: str | None = None
    url_id: str | None = None  # the id that its URL leads to, whether or not such a posting is stored
    posting_id: str | None = None
    applied_at: datetime | None = None
    channel: str | None = None
    stage: Stage = "applied"
    id: int | None = None
    history: list[Step] = field(default_factory=list)
    next_step: str | None = None
    next_step_on: date | None = None
    deadline: date | None = None
    contacts: str | None = None
    pay: str | None = None  # in the user's own words
    cv_version: str | None = None
    extra: dict[str, str] = field(default_factory=dict)  # the other columns of an imported file, by their headings

    @property
    def name(self) -> str:
        return job_name(self.title, self.company)

    @property
    def steps(self) -> list[Step]:
        """The history or, for an application that came without one, the steps that its stage implies."""
        later = [Step(self.stage)] if self.stage != "applied" else []
        return list(self.history) or [Step("applied", self.applied_at), *later]

    def has_note(self, note: str) -> bool:
        return any((step.note or "").split() == note.split() for step in self.history)

    @property
    def decision(self) -> Decision:
        return "archived" if self.stage == "withdrawn" else self.stage


def job_name(title: str | None, company: str | None) -> str:
    """Return "Title at Company", or as much of it as is known."""
    return " at ".join(filter(None, (title, company))) or "Unnamed job"


_COLUMNS = [field.name for field in fields(Application) if field.name != "history"]
_TABLE, _STEPS = ledger.applications, ledger.steps
_UNLINKED_AT = select(_TABLE.c.id).where(is_among(_TABLE.c.url_id, "url_ids"), _TABLE.c.posting_id.is_(None))


def applications(db: Connection) -> list[Application]:
    """Return all applications, the latest first and those without a date last."""
    return sorted(_where(db), key=lambda each: -each.applied_at.timestamp() if each.applied_at else 0)


def jobs(db: Connection) -> list[tuple[str, str, str | None]]:
    """Return the company, title and posting id of every application that has a company and a title."""
    named = _TABLE.c.company.is_not(None) & _TABLE.c.title.is_not(None)
    rows = db.execute(select(_TABLE.c.company, _TABLE.c.title, _TABLE.c.posting_id).where(named))
    return [(row.company, row.title, row.posting_id) for row in rows]


def of_posting(db: Connection, posting_id: str) -> Application | None:
    return next(iter(_where(db, _TABLE.c.posting_id == posting_id)), None)


def of_postings(db: Connection, posting_ids: Iterable[str]) -> dict[str | None, Application]:
    """Return the applications for those of these postings that have one, by posting id."""
    return {each.posting_id: each for ids in chunks(posting_ids) for each in _where(db, _TABLE.c.posting_id.in_(ids))}


def by_number(db: Connection, number: int) -> Application | None:
    return next(iter(_where(db, _TABLE.c.id == number)), None) if 0 < number < 2**63 else None


def at_urls(db: Connection, url_ids: Iterable[str]) -> list[Application]:
    """Return the applications at these URLs that are not linked to a posting yet."""
    numbers = db.scalars(_UNLINKED_AT, {"url_ids": url_ids}).all()
    return [each for chunk in chunks(numbers) for each in _where(db, _TABLE.c.id.in_(chunk))]


def save(db: Connection, application: Application) -> None:
    """Insert or update an application with its history. A new one gets its `id`."""
    values = {name: getattr(application, name) for name in _COLUMNS if name != "id"}
    if application.id is None:
        application.id = db.execute(_TABLE.insert().returning(_TABLE.c.id), values).scalar_one()
    else:
        db.execute(_TABLE.update().where(_TABLE.c.id == application.id), values)
        db.execute(_STEPS.delete().where(_STEPS.c.application_id == application.id))
    steps = enumerate(application.history)
    insert_new(db, _STEPS, [asdict(step) | {"application_id": application.id, "position": n} for n, step in steps])


def restore(db: Connection, application: Application) -> None:
    """Store a removed application again, under its old number unless another has taken that."""
    is_free = application.id is not None and by_number(db, application.id) is None
    if is_free:
        db.execute(_TABLE.insert(), {name: getattr(application, name) for name in _COLUMNS})
    save(db, replace(application, id=application.id if is_free else None))


def join(db: Connection, records: Collection[Record], now: datetime) -> None:
    """Link newly stored postings to the applications that were imported before them."""
    by_url = {record.alias: record for record in records if record.alias} | {record.id: record for record in records}
    for application in at_urls(db, by_url):
        record = by_url[application.url_id or ""]
        if of_posting(db, record.id) is None:
            attach(db, application, record, now)


def attach(db: Connection, application: Application, record: Record, now: datetime) -> None:
    """Link an application to a posting, and give the posting the application's decision and date."""
    application.posting_id = record.id
    application.company = application.company or record.posting.company
    application.title = application.title or record.posting.title
    save(db, application)
    latest_first = application.history[::-1]
    reached = next((step.at for step in latest_first if step.stage == application.stage and step.at), None)
    record.decision, record.decided_at = application.decision, min(reached or application.applied_at or now, now)
    record.note = record.note or next((step.note for step in latest_first if step.note), None)
    postings.save(db, [record], *DECIDED_FIELDS)


def remove(db: Connection, application: Application) -> None:
    db.execute(_TABLE.delete().where(_TABLE.c.id == application.id))


def _where(db: Connection, *conditions: ColumnElement[bool]) -> list[Application]:
    query = select(*(_TABLE.c[name] for name in _COLUMNS)).where(*conditions).order_by(_TABLE.c.id)
    found = {row.id: Application(**row._asdict()) for row in db.execute(query)}
    if found:
        steps = select(_STEPS).join(_TABLE).where(*conditions).order_by(_STEPS.c.position)
        for row in db.execute(steps):
            found[row.application_id].history.append(Step(row.stage, row.at, row.note))
    return list(found.values())
