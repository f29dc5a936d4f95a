"""Reads the file of applications that a person or an apply tool keeps."""

import json
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from jobspiders.errors import InputError, message_of
from jobspiders.formatting import QUOTED_FORMULA
from jobspiders.parsing.rows import clean_field
from jobspiders.parsing.tables import Row, Usage, cell_text, read_table
from jobspiders.parsing.tables.dates import DateColumn, Order
from jobspiders.parsing.tables.grid import Link
from jobspiders.parsing.text import strip_control_chars
from jobspiders.parsing.urls import as_web_url
from jobspiders.patterns import lazy_compile
from jobspiders.store.ledger import Stage, Step
from jobspiders.triage.ledger_columns import COLUMNS, DETAIL_COLUMNS, STAGE_COLUMNS
from jobspiders.triage.statuses import Status, is_yes, status_of

MAX_ROWS, MAX_CELL_LENGTH = 200_000, 10_000
RANK: dict[Stage, int] = {"applied": 0, "interviewing": 1, "offer": 2, "rejected": 3, "withdrawn": 3}
_DATES = ("applied_at", "applied", "date", "changed_at")
_DUE_DATES = ("next_step_on", "deadline")
_NO_DATE = ("", "-", "–", "—", "?", "n/a", "na", "none", "null", "unknown", "tbd")
_STATUS_COLUMNS = {"status", "applied", "applied_at", "saved_at"}
_NOT_APPLICATIONS = lazy_compile(r"contacts|networking|saved.?jobs|bookmark|wish.?list|short.?list|to.?apply", re.I)
_NO_EVIDENCE = 'nothing in it says that you applied. Add a column "date applied", or "status" with the word "applied"'


@dataclass(slots=True)
class LedgerRow:
    """One application, as the file gives it."""

    company: str | None
    title: str | None
    urls: list[str]
    applied_at: datetime | None
    stage: Stage
    changed_at: datetime | None
    channel: str | None
    note: str | None
    steps: dict[Stage, datetime | None]  # the stages that have a column of their own, and when each was reached
    history: list[Step] = field(default_factory=list)  # only an export has it
    next_step: str | None = None
    next_step_on: date | None = None
    deadline: date | None = None
    contacts: str | None = None
    pay: str | None = None
    cv_version: str | None = None
    extra: dict[str, str] = field(default_factory=dict)  # the cells that were not understood, by their headings


@dataclass
class LedgerFile:
    """The applications in a file, with counts of the rows that were left out and the reasons."""

    applications: list[LedgerRow] = field(default_factory=list)
    unsent: int = 0  # saved for later, or failed in an apply tool
    skipped: int = 0
    problems: list[str] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)


def read_ledger(path: Path, order: Order | None) -> LedgerFile:
    """Read a file of applications. `order` says how to read ambiguous dates."""
    rows, file = [], LedgerFile()
    for row in read_table(path, COLUMNS, usage=file.usage, all_cells=True):
        row.values = {name: _unquoted(value) for name, value in row.values.items()}
        rows.append(row)
        if len(rows) > MAX_ROWS:
            raise InputError(f"{path} has over {MAX_ROWS:,} rows. Check that it lists applications, or split it.")
    dated = (*_DATES, *_DUE_DATES, *STAGE_COLUMNS)
    cells = ((row.where, row.values.get(name)) for row in rows if not row.problem for name in dated)
    dates = DateColumn(cells, order, path)
    for row in rows:
        try:
            if stated := _read_row(row, dates, file, _list_status(row.sheet, path)):
                file.applications.append(stated)
            else:
                file.unsent += 1
        except ValueError as error:
            file.skipped += 1
            file.problems.append(f"{path}, {row.where} is skipped: {error}.")
    return file


def _read_row(row: Row, dates: DateColumn, file: LedgerFile, listed_as: Status | None) -> LedgerRow | None:
    """Return the row's application, or None if the user did not apply. Raise ValueError if the row cannot be used."""
    if row.problem:
        raise ValueError(row.problem)
    text = {name: clean_field(cell_text(value)) or "" for name, value in row.values.items()}
    urls = [url for name in ("apply_url", "url") if (url := _web_url(row.values.get(name)))]
    if not (urls or text.get("company") or text.get("title")):
        raise ValueError('it has no "url", "company" or "title"')
    # "Yes", "No" or "Pending" may stand where a date is expected.
    said = {name: status for name in ("applied", "applied_at") if (status := status_of(text.get(name, "")))}
    row_dates = {name: _read_date(row, name, dates, file.problems) for name in _DATES if name not in said}
    applied_at = row_dates.get("applied_at") or row_dates.get("applied")
    steps = _steps(row, text, dates)
    stage = _stage(text, set(said.values()), steps, is_sent=bool(applied_at), is_dated=bool(row_dates["date"]))
    if stage == "unsure":
        stage = _implied_stage(text, file.usage.found[row.sheet], file.usage, listed_as)
    if stage == "applied" and not text.get("status") and listed_as in ("interviewing", "rejected", "withdrawn"):
        stage = listed_as
    if stage == "unsent":
        return None
    unknown_status = None if status_of(text.get("status", "")) else text.get("status")
    due = {name: moment.date() for name in _DUE_DATES if (moment := _read_date(row, name, dates, []))}
    history = _history(row.values.get("stage_history"))
    understood = {"company", "title", "status", "channel", "note", "next_step", "contacts", "pay", "cv_version", *due}
    understood |= {*said, *steps, *(name for name, moment in row_dates.items() if moment)}
    understood |= {name for name in ("url", "apply_url") if _web_url(row.values.get(name))}
    understood |= {"stage_history"} if history else set()
    return LedgerRow(
        company=text.get("company") or None,
        title=text.get("title") or None,
        urls=urls,
        applied_at=applied_at or row_dates["date"],
        stage=stage,
        changed_at=row_dates["changed_at"] or (row_dates["date"] if applied_at else None),
        channel=text.get("channel") or None,
        note="; ".join(filter(None, (unknown_status, _whole_text(row.values.get("note"))))) or None,
        steps=steps,
        history=history,
        next_step=text.get("next_step") or None,
        next_step_on=due.get("next_step_on"),
        deadline=due.get("deadline"),
        contacts=_whole_text(row.values.get("contacts")) or None,
        pay=text.get("pay") or None,
        cv_version=text.get("cv_version") or None,
        extra={
            _whole_text(_unquoted(cell.heading)): _whole_text(_unquoted(cell.value))
            for cell in row.cells
            if understood.isdisjoint(cell.names)
        },
    )


def _history(value: object) -> list[Step]:
    """Return the steps that an export wrote as JSON, or none if the cell holds anything else."""
    try:
        steps = msgspec.convert(msgspec.json.decode(value) if isinstance(value, str) else value, list[Step])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return []
    is_valid = bool(steps) and steps[0].stage == "applied" and all(step.at.tzinfo for step in steps if step.at)
    return [replace(step, note=_whole_text(step.note) or None) for step in steps] if is_valid else []


def _unquoted(value: object) -> object:
    """Remove the apostrophe with which an export keeps text from being read as a formula."""
    return value[1:] if isinstance(value, str) and QUOTED_FORMULA.match(value) else value


def _whole_text(value: object) -> str:
    """Return a cell as text with its line breaks. A spreadsheet's date has no time of day, and a link its address."""
    if isinstance(value, datetime):
        value = value.isoformat(" ").removesuffix(" 00:00:00")
    elif isinstance(value, Link) and value.text != value.target:
        value = f"{value.text} ({value.target})"
    elif isinstance(value, dict) or (isinstance(value, list) and not all(isinstance(each, str) for each in value)):
        value = json.dumps(value, ensure_ascii=False) if value else ""
    text = cell_text(value)[:MAX_CELL_LENGTH].replace("\r\n", "\n")
    return unicodedata.normalize("NFC", strip_control_chars(text)).strip()


def _steps(row: Row, text: dict[str, str], dates: DateColumn) -> dict[Stage, datetime | None]:
    """Return the stages whose own column, such as "Interview", holds a date, a yes, or a word for that stage."""
    steps: dict[Stage, datetime | None] = {}
    for stage in STAGE_COLUMNS:
        words = text.get(stage, "")
        moment = _read_date(row, stage, dates, [])
        if moment or is_yes(words) or status_of(words) == stage:
            steps[stage] = moment
        elif (other := status_of(words)) in ("rejected", "withdrawn") and stage == "offer":
            # Under "Offer", "declined" is what the user did with it, and "rejected" what the employer did.
            is_declined = other == "withdrawn" or words.casefold() == "declined"
            steps |= {"offer": None, "withdrawn": None} if is_declined else {"rejected": None}
    return steps


def _stage(
    text: dict[str, str], said: set[Status], steps: Collection[Stage], *, is_sent: bool, is_dated: bool
) -> Status:
    """Return the stage that the row's own cells give, or "unsure" if they give none.

    A posting that is wrongly taken as applied to leaves the queue unseen, so doubt needs a date to settle it.
    """
    words = text.get("status", "")
    status, outcome = status_of(words), status_of(text.get("outcome", ""))
    if later := [stage for stage in RANK if RANK[stage] and stage in (status, outcome, *said, *steps)]:
        return later[-1]
    is_sent = is_sent or "applied" in said
    if status == "applied":
        return "applied"
    if status == "unsent" or (said and not is_sent):
        return "unsent"
    if not words and outcome == "unsent" and text["outcome"].casefold() not in ("no", "n", "false", "not yet"):
        return "unsent"  # a tool's "failed", and not the answer to "Response?"
    if is_sent or (status == "unsure" and is_dated) or (not words and outcome == "applied"):
        return "applied"
    if words:
        raise ValueError(f'"{words[:60]}" does not say whether you applied. Give the date applied, or write "applied"')
    return "unsure"


def _implied_stage(
    text: dict[str, str], columns: set[str], usage: Usage, listed_as: Status | None
) -> Literal["applied", "unsent"]:
    """Infer the stage of a row that has no status or date applied, from the list that it is in."""
    if listed_as == "unsent" or "saved_at" in columns:
        return "unsent"
    if listed_as in RANK:
        return "applied"
    if columns & {"applied", "applied_at"}:
        # A date that cannot be read, such as "3 Nov", was still written down as the day of applying.
        return "applied" if re.search(r"\d", text.get("applied_at", "") + text.get("applied", "")) else "unsent"
    # A dated log, or nothing but a list of jobs, is given to `ledger import` as a list of applications.
    if text.get("date") or not (columns & (_STATUS_COLUMNS | DETAIL_COLUMNS) or usage.unused_columns):
        return "applied"
    raise ValueError(_NO_EVIDENCE)


@cache
def _list_status(sheet: str | None, path: Path) -> Status | None:
    """Return the status that a sheet's or file's name, such as "Rejected" or "Saved Jobs", gives all its rows."""
    status = status_of(sheet or "")
    if status == "offer":
        return None  # In much of Europe, "job offers" are postings.
    return status or ("unsent" if _NOT_APPLICATIONS.search(f"{path.stem} {sheet}") else None)


def _read_date(row: Row, name: str, dates: DateColumn, problems: list[str]) -> datetime | None:
    value = row.values.get(name)
    if cell_text(value).casefold() in _NO_DATE:
        return None
    try:
        return dates.read(value, row.where)
    except InputError as error:
        problems.append(message_of(error) + " The row is read without that date.")
        return None


def _web_url(value: object) -> str | None:
    """Return the cell's URL, or None. A column of links also holds "Easy Apply", "N/A" and mail addresses."""
    return as_web_url(str(value or ""))
