"""Parses dates and times as job boards state them.

An invalid value gives None, never an exception or an invented date.
"""

import re
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from jobspiders.patterns import lazy_compile

EARLIEST_YEAR, LATEST_YEAR = 1990, 2099  # Outside these lie placeholders such as 1970-01-01 and 9999-12-31.
_MAX_TEXT_LENGTH = 80
_MILLISECONDS_FROM = 1e11  # As seconds, this is the year 5138.

_MONTH_NAMES = (
    "january januar jänner janvier enero januari gennaio janeiro",
    "february februar février febrero februari febbraio fevereiro",
    "march märz mrz mars marzo maart mrt março",
    "april avril abril aprile",
    "may mai mayo mei maggio maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
)
# Any three letters or more of a name; "jui" alone could be June or July.
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"
}
_ZONE_HOURS = {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_ZONE_HOURS |= {"bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3}
_CLOCK = lazy_compile(
    r"(?:t|,? (?:at |um )?)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?:(?P<half>[ap])\.?m\.?)?"
    r" ?\(?(?P<zone>[a-z]{1,4})? ?(?P<offset>[+-]\d\d?(?::?\d\d)?)?\)?(?: ?\([\w ]+\))?(?P<year> \d{4})?$"
)
_WEEKDAY = lazy_compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_DATE_PART = lazy_compile(r"(\d+)(?:st|nd|rd|th|er)?|([^\W\d]+)")
_EPOCH = lazy_compile(r"(?:/date\()?(\d{9,13}(?:\.\d+)?)(?:(?:[+-]\d{4})?\)/)?")

_AGE = lazy_compile(
    r"\b(?P<over>(?:over|more than) )?(?P<count>\d{1,4}|an?|one)(?P<plus> ?\+)? ?"
    r"(?P<unit>minute|min|hour|hr|day|week|month|year|mo|h|d|w)s? ago\b"
)
_GERMAN_AGE = lazy_compile(r"\bvor (?:(\d+\+?)|eine[mr]) (minute|stunde|tag|woche|monat|jahr)")
_GERMAN_UNITS = {"minute": "minute", "stunde": "hour", "tag": "day", "woche": "week", "monat": "month", "jahr": "year"}
_SHORT_AGE = lazy_compile(r"\d+(?:h|d|w|mo)")
_UNIT_DAYS = {"min": 1 / 1440, "minute": 1 / 1440, "h": 1 / 24, "hr": 1 / 24, "hour": 1 / 24}
_UNIT_DAYS |= {"d": 1, "day": 1, "w": 7, "week": 7, "mo": 30, "month": 30, "year": 365}


def parse_time(value: object, *, month_first: bool | None = None) -> datetime | None:
    """Return the time in UTC.

    A value without a zone is taken as UTC. An ambiguous date such as 01/02/2027 needs `month_first`.
    """
    moment = parse_deadline(value, month_first=month_first)
    return moment and moment.astimezone(UTC)


def parse_deadline(value: object, *, month_first: bool | None = None) -> datetime | None:
    """Return the time in its stated offset, since in another zone a deadline can fall on another day."""
    try:
        moment = _read(value, month_first)
    except (ValueError, OverflowError, OSError):
        return None
    if moment is None or not EARLIEST_YEAR <= moment.year <= LATEST_YEAR:
        return None
    return moment if moment.tzinfo else datetime.combine(moment, moment.time(), UTC)


@lru_cache(maxsize=256)  # the rows of a page have few different labels
def parse_age(label: str, now: datetime) -> tuple[datetime | None, datetime | None]:
    """Return (posted_at, posted_before) for a label such as "Posted 3 Days Ago". "30+ Days Ago" gives only a bound."""
    text = " ".join(label.lower().split())
    if german := _GERMAN_AGE.search(text):
        text = f"{german[1] or 1} {_GERMAN_UNITS[german[2]]} ago"
    if age := _AGE.search(f"{text} ago" if _SHORT_AGE.fullmatch(text) else text):
        count = int(age["count"]) if age["count"].isdigit() else 1
        days = count * _UNIT_DAYS[age["unit"]]
        if days > 365 * (now.year - EARLIEST_YEAR):
            return None, None
        moment = now - timedelta(days=days)
        is_bound = age["over"] or age["plus"] or age["unit"] in ("mo", "month", "year")
        return (None, moment) if is_bound else (moment, None)
    if "yesterday" in text or text == "gestern":
        return now - timedelta(days=1), None
    if any(words in text for words in ("today", "just posted", "just now", "heute", "gerade ")):
        return now, None
    return None, None


def split_clock(text: str) -> tuple[str, str]:
    """Split text into the date as written, and the time of day as an ISO 8601 suffix (empty if there is none)."""
    text = _WEEKDAY.sub("", " ".join(text.lower().split()))
    clock = _CLOCK.search(text)
    if clock is None:
        return text, ""
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    offset = re.sub(r"^([+-])(\d(?::\d\d)?)$", r"\g<1>0\2", clock["offset"] or "")
    offset = offset or f"{_ZONE_HOURS.get(clock['zone'], 0):+03}"
    suffix = f"T{hour:02}:{clock['minute']}:{clock['second'] or '00'}{offset}"
    return text[: clock.start()] + (clock["year"] or ""), suffix


def _read(value: object, month_first: bool | None = None) -> datetime | None:
    if isinstance(value, str):
        try:
            # fromisoformat takes any character, even a digit, as the separator, and so misreads some epochs.
            return datetime.fromisoformat(value) if value[4:5] == "-" else _from_text(value, month_first)
        except ValueError:
            return _from_text(value, month_first)
    if isinstance(value, datetime):
        return value
    if isinstance(value, date):
        return datetime(value.year, value.month, value.day, tzinfo=UTC)
    if isinstance(value, int | float):
        return datetime.fromtimestamp(value / 1000 if value >= _MILLISECONDS_FROM else value, UTC)
    return None


def _from_text(text: str, month_first: bool | None) -> datetime | None:
    text = text.strip()
    if len(text) > _MAX_TEXT_LENGTH:
        return None
    if epoch := _EPOCH.fullmatch(text.lower()):
        return _read(float(epoch[1]))
    if re.fullmatch(r"\d{8}(?:T\d{6}Z?)?", text):
        return datetime.fromisoformat(text)
    written, clock = split_clock(text)
    day = _calendar_day(written, month_first)
    return datetime.fromisoformat(f"{day}{clock}") if day else None


def _calendar_day(text: str, month_first: bool | None) -> date | None:
    """Return the day that `text` names, if it has a year and can be read in only one way."""
    parts = [number or word for number, word in _DATE_PART.findall(text) if word not in ("of", "de")]
    numbers = [part for part in parts if part.isdigit()]
    words = [part for part in parts if not part.isdigit()]
    if len(numbers) == 2 and len(words) == 1 and words[0] in MONTHS:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return date(full_year(year), MONTHS[words[0]], int(day)) if len(year) in (2, 4) else None
    if len(numbers) != 3 or words:
        return None
    first, second, third = map(int, numbers)
    if len(numbers[0]) == 4:
        return date(first, second, third)
    if first > 12 or first == second or "." in text or (month_first is False and second <= 12):
        return date(third, second, first)
    return date(third, first, second) if second > 12 or month_first else None


def full_year(digits: str) -> int:
    """Return the year that two or four digits stand for."""
    year = int(digits)
    return EARLIEST_YEAR + (year - EARLIEST_YEAR) % 100 if len(digits) == 2 else year
