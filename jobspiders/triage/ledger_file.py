"""Reads the file of applications that a person or an apply tool keeps."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from jobspiders.errors import InputError
from jobspiders.parsing.date_columns import DateColumn, Order
from jobspiders.parsing.rows import tidy_line
from jobspiders.parsing.tables import Row, read_table
from jobspiders.parsing.urls import address
from jobspiders.store.ledger import Stage
from jobspiders.triage.statuses import Status, status_of

COLUMNS = {
    "url": (
        *("job url", "job link", "link", "posting url", "posting link", "job posting url", "job posting link"),
        *("job post url", "link to job", "link to posting", "link to job posting", "job posting", "posting", "listing"),
    ),
    "apply_url": ("external job link", "external url", "application url", "application link", "apply link"),
    "company": ("company name", "employer", "organization", "organisation", "firm", "firma", "unternehmen"),
    "title": (
        *("job title", "position", "role", "position title", "role title", "job position", "job role", "job name"),
        *("job", "stelle"),
    ),
    "applied_at": (
        *("date applied", "applied on", "applied date", "application date", "date of application", "apply date"),
        *("submitted at", "submitted on", "date submitted", "submission date", "date sent", "beworben am"),
        "bewerbungsdatum",
    ),
    "applied": ("submitted", "success", "beworben"),  # a date, or yes and no
    "date": ("timestamp", "datum", "when"),
    "changed_at": (
        *("status date", "status changed", "response date", "last update", "last updated", "updated at", "updated"),
        "date updated",
    ),
    "status": ("application status", "apply status", "current status", "stage", "progress", "list", "stand"),
    "outcome": ("result", "response", "decision", "ergebnis", "state"),  # words that we do not know are ignored
    "channel": ("applied via", "applied through", "via", "application method", "method", "platform", "source", "site"),
    "note": ("notes", "comment", "comments", "remarks", "notizen"),
}
MOST_ROWS = 200_000
RANK: dict[Stage, int] = {"applied": 0, "interviewing": 1, "offer": 2, "rejected": 3, "withdrawn": 3}
_DATES = ("applied_at", "applied", "date", "changed_at")


@dataclass(slots=True)
class Stated:
    """One application as the file gives it."""

    company: str | None
    title: str | None
    urls: list[str]
    applied_at: datetime | None
    stage: Stage
    changed_at: datetime | None
    channel: str | None
    note: str | None


@dataclass
class LedgerFile:
    applications: list[Stated] = field(default_factory=list)
    unsent: int = 0  # saved for later, or failed in an apply tool
    skipped: int = 0
    problems: list[str] = field(default_factory=list)


def read_ledger(path: Path, order: Order | None) -> LedgerFile:
    rows, file = [], LedgerFile()
    for row in read_table(path, COLUMNS):
        rows.append(row)
        if len(rows) > MOST_ROWS:
            raise InputError(f"{path} has over {MOST_ROWS:,} rows. Check that it lists applications, or split it.")
    cells = ((row.line, row.values.get(name)) for row in rows if not row.problem for name in _DATES)
    dates = DateColumn(cells, order, path)
    for row in rows:
        try:
            if stated := _read_row(row, dates, file.problems):
                file.applications.append(stated)
            else:
                file.unsent += 1
        except ValueError as error:
            file.skipped += 1
            file.problems.append(f"{path}, line {row.line} is skipped: {error}.")
    return file


def _read_row(row: Row, dates: DateColumn, problems: list[str]) -> Stated | None:
    """None for a job that was not applied to. Raises ValueError for a row that cannot be used."""
    if row.problem:
        raise ValueError(row.problem)
    text = {name: tidy_line(str(value)) or "" for name, value in row.values.items()}
    urls = [url for name in ("apply_url", "url") if (url := _web_url(row.values.get(name)))]
    if not (urls or text.get("company") or text.get("title")):
        raise ValueError('it has no "url", "company" or "title"')
    # "Yes", "No" or "Pending" may stand where a date is expected.
    said = {name: status for name in ("applied", "applied_at") if (status := status_of(text.get(name, "")))}
    moments = {name: _moment(row, name, dates, problems) for name in _DATES if name not in said}
    applied_at = moments.get("applied_at") or moments.get("applied")
    is_sent = bool(applied_at) or "applied" in said.values()
    stage = _stage(text, set(said.values()), is_sent=is_sent, is_dated=bool(moments["date"]))
    if stage is None:
        return None
    strange = None if status_of(text.get("status", "")) else text.get("status")
    return Stated(
        company=text.get("company") or None,
        title=text.get("title") or None,
        urls=urls,
        applied_at=applied_at or moments["date"],
        stage=stage,
        changed_at=moments["changed_at"] or (moments["date"] if applied_at else None),
        channel=text.get("channel") or None,
        note="; ".join(filter(None, (strange, text.get("note")))) or None,
    )


def _stage(text: dict[str, str], said: set[Status], *, is_sent: bool, is_dated: bool) -> Stage | None:
    """A posting that is wrongly taken as applied to leaves the queue unseen, so doubt needs a date to settle it."""
    words = text.get("status", "")
    status, outcome = status_of(words), status_of(text.get("outcome", ""))
    if later := [stage for stage in RANK if RANK[stage] and stage in (status, outcome)]:
        return later[-1]
    if status == "applied":
        return "applied"
    if status == "unsent" or (said and not is_sent):
        return None
    if not words and outcome == "unsent" and text["outcome"].casefold() not in ("no", "n", "false", "not yet"):
        return None  # a tool's "failed", and not the answer to "Response?"
    if words and not is_sent and not (status == "unsure" and is_dated):
        raise ValueError(f'"{words[:60]}" does not say whether you applied. Give the date applied, or write "applied"')
    return "applied"


def _moment(row: Row, name: str, dates: DateColumn, problems: list[str]) -> datetime | None:
    value = row.values.get(name)
    if str(value).casefold() in ("-", "–", "—", "?", "n/a", "na", "none", "null", "unknown"):
        return None
    try:
        return dates.read(value, row.line)
    except InputError as error:
        problems.append(f"{error} The row is read without that date.")
        return None


def _web_url(value: object) -> str | None:
    """A column of links also holds "Easy Apply", "N/A" and mail addresses."""
    text = (str(value or "").split() or [""])[0].strip("<>")
    if not text.isprintable() or not address(text):
        return None
    return text if "://" in text else None if "@" in text else f"https://{text}"
