"""Reads Google job alerts. Each card is one link, which leads to Google's own page for the job."""

from datetime import datetime, timedelta
from itertools import groupby

from jobspiders.items import Posting
from jobspiders.parsing.alerts.cards import posting
from jobspiders.parsing.alerts.layout import Line, Mail
from jobspiders.parsing.dates import parse_age, parse_time

SEARCH = "https://www.google.com/search?ibp=htl;jobs&q="


def read(mail: Mail) -> list[Posting]:
    cards = (list(lines) for anchor, lines in groupby(mail.lines, lambda line: line.anchor) if anchor)
    # A company without a logo has its initial in that place.
    without_initials = (card[1:] if len(card[0].text) == 1 else card for card in cards)
    return [_job(card, mail.sent_at) for card in without_initials if len(card) >= 3]


def _job(card: list[Line], sent_at: datetime) -> Posting:
    title, company, place = (line.text for line in card[:3])
    job = posting(card[0].href, title, company, place, search=SEARCH)
    for label in (line.text for line in card[3:] if line.icon is not None):
        if any(map(str.isdigit, label)):
            job.posted_at = job.posted_at or _day(label, sent_at)
        else:
            job.employment_type = job.employment_type or label
    return job


def _day(label: str, sent_at: datetime) -> datetime | None:
    """Return the date of a label that has no year."""
    days = (parse_time(f"{label} {sent_at.year - back}") for back in (-1, 0, 1))
    past = (day for day in days if day and day <= sent_at + timedelta(days=1))
    return next(past, None) or parse_age(label, sent_at)[0]
