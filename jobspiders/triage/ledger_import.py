"""Merges a file's applications into the ledger. Doing so twice adds nothing, and no text is ever overwritten."""

import itertools
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, datetime

from sqlalchemy import Connection

from jobspiders.formatting import Progress, count, progress_counter
from jobspiders.ingest.closing import update_listed
from jobspiders.items import Record
from jobspiders.rules.identity import company_key, normalise
from jobspiders.rules.sources import Sources
from jobspiders.store import ledger, postings
from jobspiders.store.ledger import Application, Step
from jobspiders.triage.history import recording
from jobspiders.triage.ledger_file import RANK, LedgerRow
from jobspiders.triage.states import ApplicationState, State, states_of

_ANY_DAY = "any"
_DETAILS = {"contacts": "Contacts", "pay": "Pay", "cv_version": "CV version"}


@dataclass
class Merged:
    """The counts of one import."""

    new: int = 0
    changed: int = 0
    unchanged: int = 0
    joined: int = 0  # rows that have a stored posting
    change_id: int | None = None  # in the history, unless nothing was new


class _EarlierStates:
    """What an import is about to alter, as it was before the first row that concerned it."""

    def __init__(self) -> None:
        self._unlinked: dict[int | None, tuple[Application, Application]] = {}  # before and after, by number
        self._of_postings: dict[str, list[State]] = {}

    def add_posting(self, db: Connection, record: Record) -> None:
        if record.id not in self._of_postings:
            self._of_postings[record.id] = states_of(db, [record])

    def add_application(self, before: Application, saved: Application) -> None:
        if not before.posting_id:
            self._unlinked.setdefault(saved.id, (before, saved))

    def states(self) -> list[State]:
        """Return the states. Applications come first, since restoring one also clears its posting."""
        pairs = self._unlinked.values()
        return [
            *(ApplicationState.of(before, renamed=after) for before, after in pairs if before.id),
            *(ApplicationState.before_adding(after) for before, after in pairs if not (before.id or after.posting_id)),
            *(state for states in self._of_postings.values() for state in states),
        ]


def merge(db: Connection, rows: list[LedgerRow], sources: Sources, now: datetime, progress: Progress) -> Merged:
    """Add the rows to the ledger, update the applications that it has already, and link them to stored postings.

    The whole import is one change in the history.
    """
    earlier = _EarlierStates()
    with recording(db, f"Imported {count(len(rows), 'application')}", [], now) as change:
        result = _merge(db, rows, sources, now, progress, earlier)
        change.earlier += earlier.states()
    return replace(result, change_id=change.change_id)


def _merge(
    db: Connection, rows: list[LedgerRow], sources: Sources, now: datetime, progress: Progress, earlier: _EarlierStates
) -> Merged:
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
            record = postings.by_ids(db, [application.posting_id])[0] if application != before else None
        if record:
            earlier.add_posting(db, record)
        if record and (application.stage, record.id) != (before.stage, before.posting_id):
            ledger.attach(db, application, record, now)
            decided.add(record.id)
        elif application != before:
            ledger.save(db, application)
        if application != before:
            earlier.add_application(before, application)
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
        for details in itertools.product(
            [_name(row)], days, [False] if row.urls else [False, True], (row.stage, *RANK)
        ):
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
    """Return the day on which the user applied, if it is known."""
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
    if row.note and not application.has_note(row.note):
        place = max(place for place, step in enumerate(history) if step.stage == row.stage)
        if history[place].note:
            history.insert(place + 1, Step(row.stage, row.changed_at, row.note))
        else:
            history[place] = replace(history[place], note=row.note)


def _update_details(application: Application, row: LedgerRow) -> None:
    """Fill in what the application lacks. A next step with a later due date takes the place of the stored one."""
    if row.next_step_on and row.next_step_on > (application.next_step_on or date.min):
        if row.next_step and application.next_step and not _starts_with(row.next_step, application.next_step):
            _keep(application.extra, "Earlier next step", application.next_step)
        application.next_step, application.next_step_on = row.next_step or application.next_step, row.next_step_on
    application.deadline = max(filter(None, (application.deadline, row.deadline)), default=None)
    application.next_step = application.next_step or row.next_step
    for heading, text in row.extra.items():
        _keep(application.extra, heading, text)
    for name, heading in _DETAILS.items():
        stored, text = getattr(application, name), getattr(row, name)
        if not stored:
            setattr(application, name, text)
        elif text and not _starts_with(stored, text):
            _keep(application.extra, f"{heading} in the imported file", text)


def _keep(columns: dict[str, str], heading: str, text: str) -> None:
    """Put the text under its heading or, if that holds something else, beside it under "Heading (2)".

    Nothing says whether the file or the ledger was edited last, so both texts stay.
    """
    for number in itertools.count(1):
        name = heading if number == 1 else f"{heading} ({number})"
        if name not in columns or (_starts_with(text, columns[name]) and not _starts_with(columns[name], text)):
            columns[name] = text
        if _starts_with(columns[name], text):
            return


def _starts_with(text: str, start: str) -> bool:
    """Return whether `text` is `start`, or `start` with more words after it."""
    return text.split()[: len(start.split())] == start.split()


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
