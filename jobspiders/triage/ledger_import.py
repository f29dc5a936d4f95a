"""Merges a file's applications into the ledger. Doing so twice adds nothing."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import product

from sqlalchemy import Connection

from jobspiders.formatting import Progress, progress_counter
from jobspiders.ingest.closing import update_listed
from jobspiders.items import Record
from jobspiders.rules.identity import company_key, normalise
from jobspiders.rules.sources import Sources
from jobspiders.store import ledger, postings
from jobspiders.store.ledger import Application, Step
from jobspiders.triage.ledger_file import RANK, LedgerRow

_ANY_DAY = "any"


@dataclass
class Merged:
    """The counts of one import."""

    new: int = 0
    changed: int = 0
    unchanged: int = 0
    joined: int = 0  # rows that have a stored posting


def merge(db: Connection, rows: list[LedgerRow], sources: Sources, now: datetime, progress: Progress) -> Merged:
    """Add the rows to the ledger, update the applications that it has already, and link them to stored postings."""
    advance = progress_counter(progress, "Importing applications")
    url_ids = {url: sources.id_at(url) or "" for row in rows for url in row.urls}
    stored = postings.by_ids_or_aliases(db, set(url_ids.values()))
    known, result, decided = _LedgerIndex(ledger.applications(db)), Merged(), set()
    for row in rows:
        urls = sorted(row.urls, key=lambda url: (url_ids[url] not in stored, sources.job_at(url) is None))
        record = stored.get(url_ids[urls[0]]) if urls else None
        links = {url_ids[url]: url_ids[url] in stored or bool(sources.job_at(url)) for url in urls}
        application = known.find(row, links, record) or Application()
        before = replace(application, history=list(application.history), extra=dict(application.extra))
        if urls and (not application.url or (record and not application.posting_id)):
            application.url, application.url_id = urls[0], url_ids[urls[0]]
        _update(application, row, now)
        if application.posting_id:  # it keeps its posting, even if an ATS has since given the URL to another
            record = postings.by_ids(db, [application.posting_id])[0] if application.stage != before.stage else None
        if record:
            ledger.attach(db, application, record, now)
            decided.add(record.id)
        elif application != before:
            ledger.save(db, application)
        known.take(application)
        result.new += before.id is None
        result.changed += before.id is not None and application != before
        result.unchanged += application == before
        result.joined += bool(application.posting_id)
        advance(1)
    update_listed(db, decided, now)
    return result


class _LedgerIndex:
    """An index of the ledger, for finding the application that a row describes."""

    def __init__(self, applications: list[Application]) -> None:
        self._by_posting: dict[str | None, Application] = {}
        self._by_url: dict[str | None, Application] = {}
        self._by_url_and_name: dict[tuple[str | None, str, str], Application] = {}
        self._by_details: dict[tuple[object, ...], list[Application]] = defaultdict(list)
        for application in sorted(applications, key=lambda each: each.id or 0):
            self._index(application)
        for each in sorted(applications, key=lambda each: -(each.id or 0)):
            for day in (_day(each), _ANY_DAY):
                self._by_details[_name(each), day, bool(each.url), each.stage].append(each)
        self._taken: set[int | None] = set()

    def take(self, application: Application) -> None:
        self._taken.add(application.id)
        self._index(application)

    def find(self, row: LedgerRow, links: dict[str, bool], record: Record | None) -> Application | None:
        """Return the row's application.

        `links` says of each URL id whether it surely names one job, not a careers page.
        """
        if record and record.id in self._by_posting:
            return self._by_posting[record.id]
        for url_id, is_one_job in links.items():
            if found := self._by_url_and_name.get((url_id, *_name(row))):
                return found
            found = self._by_url.get(url_id)
            if found and (is_one_job or not row.title or not found.title):
                return found
        return self._by_name(row)

    def _by_name(self, row: LedgerRow) -> Application | None:
        """Match by company, title and day, where one side has no URL.

        Two such rows in one file are two applications.
        """
        days = (_day(row), None) if row.applied_at else (None, _ANY_DAY)
        for details in product([_name(row)], days, [False] if row.urls else [False, True], (row.stage, *RANK)):
            alike = self._by_details.get(details, [])
            while alike and any(_name(row)):
                if (application := alike.pop()).id not in self._taken:
                    return application
        return None

    def _index(self, application: Application) -> None:
        self._by_posting[application.posting_id] = application
        self._by_url.setdefault(application.url_id, application)
        self._by_url_and_name.setdefault((application.url_id, *_name(application)), application)


def _name(job: Application | LedgerRow) -> tuple[str, str]:
    return company_key(job.company or ""), normalise(job.title or "")


def _day(job: Application | LedgerRow) -> date | None:
    return job.applied_at.date() if job.applied_at else None


def _update(application: Application, row: LedgerRow, now: datetime) -> None:
    """Add what is new in the row. Each stage is taken only once, so that an old file never undoes a later change."""
    application.company = application.company or row.company
    application.title = application.title or row.title
    application.channel = application.channel or row.channel
    _update_details(application, row)
    if row.history and not application.history:
        application.history, application.stage = list(row.history), row.history[-1].stage
        application.applied_at = row.history[0].at
    history, first = application.history, application.applied_at
    if not history:
        history.append(Step("applied"))
    if row.applied_at and (first is None or row.applied_at.date() < first.date()):
        application.applied_at = row.applied_at
        history[0] = replace(history[0], at=row.applied_at)
    for step in row.history:
        _add_step(application, step)
    for stage, reached in row.steps.items():
        if reached or stage != row.stage:
            _add_step(application, Step(stage, reached))
    is_progress = application.id and RANK[row.stage] >= RANK[application.stage]
    # In a log with a row for each event, a later row's date is that event's.
    logged = row.applied_at if first and row.applied_at and row.applied_at.date() > first.date() else None
    _add_step(application, Step(row.stage, row.changed_at or logged or (now.astimezone() if is_progress else None)))
    if row.note and all((step.note or "").split() != row.note.split() for step in history):
        place = max(place for place, step in enumerate(history) if step.stage == row.stage)
        if history[place].note:
            history.insert(place + 1, Step(row.stage, row.changed_at, row.note))
        else:
            history[place] = replace(history[place], note=row.note)


def _update_details(application: Application, row: LedgerRow) -> None:
    """Fill in what the application lacks. A later due date wins, and so do the file's own columns."""
    if row.next_step_on and row.next_step_on > (application.next_step_on or date.min):
        application.next_step, application.next_step_on = row.next_step or application.next_step, row.next_step_on
    application.deadline = max(filter(None, (application.deadline, row.deadline)), default=None)
    for name in ("next_step", "contacts", "pay", "cv_version"):
        setattr(application, name, getattr(application, name) or getattr(row, name))
    application.extra |= row.extra


def _add_step(application: Application, step: Step) -> None:
    """Record a stage that the application has not had yet, in its place in the history."""
    history = application.history
    if any(each.stage == step.stage for each in history):
        return
    if RANK[step.stage] >= RANK[application.stage]:
        history.append(step)
        application.stage = step.stage
    else:
        history.insert(next(place for place, each in enumerate(history) if RANK[each.stage] > RANK[step.stage]), step)
