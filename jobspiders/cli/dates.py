"""Parses the dates that are typed as options."""

from datetime import datetime, timedelta

from jobspiders.errors import InputError
from jobspiders.parsing.dates import parse_age, parse_deadline


def parse_date(option: str, text: str, now: datetime, *, allow_future: bool) -> datetime:
    """Parse the date that was given to an option, or raise InputError."""
    tomorrow = now.astimezone().date() + timedelta(days=1)
    moment = parse_deadline(str(tomorrow) if text.strip().lower() == "tomorrow" else text)
    moment = moment or parse_age(text, now.astimezone())[0]
    if moment is None:
        raise InputError(
            f'{option}: "{text}" is not a date, or could be day first or month first. Write it like 2027-02-13.'
        )
    if moment > now + timedelta(days=1) and not allow_future:
        raise InputError(f"{option}: {moment:%Y-%m-%d} is in the future. Check the year and the month.")
    return moment
