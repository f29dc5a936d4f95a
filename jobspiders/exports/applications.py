"""Writes the ledger as a CSV file that `ledger import` reads back whole, and its dates as a calendar file."""

import codecs
from datetime import UTC, datetime, timedelta
from typing import BinaryIO

import msgspec

from jobspiders.exports.formats import write_csv
from jobspiders.formatting import QUOTED_FORMULA
from jobspiders.parsing.urls import is_web_link
from jobspiders.store.agenda import Event
from jobspiders.triage.applications.overview import Standing

HEADINGS = (
    *("company", "title", "url", "date applied", "status", "channel", "notes", "next step", "next step date"),
    *("deadline", "contacts", "pay", "cv version"),
)
HISTORY_HEADING = "stage history"
_ALARM_HOUR = 9


def write_spreadsheet(file: BinaryIO, standings: list[Standing]) -> None:
    """Write one row for each application, with the user's own columns after ours."""
    own = list(dict.fromkeys(heading for each in standings for heading in each.application.extra))
    file.write(codecs.BOM_UTF8)  # without it, Excel reads the file in the system's old encoding
    header = [*HEADINGS, *(f"'{name}" if name.startswith(("=", "+", "-", "@")) else name for name in own)]
    write_csv(file, [*header, HISTORY_HEADING], ([*map(_escaped, _cells(each, own))] for each in standings))


def calendar(events: list[Event], now: datetime) -> bytes:
    """Return the events as an iCalendar file. Importing a later file updates the events of an earlier one."""
    import icalendar  # slow to import

    file = icalendar.Calendar()
    file.add("prodid", "-//jobspiders//applications//EN")
    file.add("version", "2.0")
    file.add("x-wr-calname", "Job applications")
    for event in events:
        entry, alarm = icalendar.Event(), icalendar.Alarm()
        start, summary = event.at.astimezone(UTC) if event.at else event.day, f"{event.what}: {event.job}"
        entry.add("uid", f"{event.key}@jobspiders")
        entry.add("dtstamp", now)
        entry.add("summary", summary)
        entry.add("dtstart", start)
        if event.kind != "deadline" or not event.at:
            entry.add("dtend", start + (timedelta(hours=1) if event.at else timedelta(days=1)))
        if event.url and is_web_link(event.url):
            entry.add("description", event.url)
        alarm.add("action", "DISPLAY")
        alarm.add("description", summary)
        alarm.add("trigger", timedelta(days=-event.notice_days, hours=0 if event.at else _ALARM_HOUR))
        entry.add_component(alarm)
        file.add_component(entry)
    return bytes(file.to_ical())


def _cells(standing: Standing, own: list[str]) -> list[object]:
    each = standing.application
    return [
        *(each.company, each.title, each.url, each.applied_at and each.applied_at.date(), each.stage, each.channel),
        *(standing.latest_note, each.next_step, each.next_step_on, each.deadline),
        *(each.contacts, each.pay, each.cv_version),
        *(each.extra.get(heading) for heading in own),
        msgspec.json.encode(each.steps).decode(),
    ]


def _escaped(cell: object) -> object:
    """Add an apostrophe to text that only looks as if we had quoted it, since the import takes one off."""
    return f"'{cell}" if isinstance(cell, str) and QUOTED_FORMULA.match(cell) else cell
