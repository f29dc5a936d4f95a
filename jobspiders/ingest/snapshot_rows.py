"""The row formats in which a posting goes from one home to another: a snapshot's, and an export's."""

from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta

from jobspiders.items import (
    Decision,
    Degree,
    DelistedReason,
    EmploymentType,
    Period,
    Place,
    Record,
    Seniority,
    SkipReason,
    Sponsorship,
    Workplace,
)
from jobspiders.parsing.rows import clean_field
from jobspiders.rules.identity import ID_LENGTH
from jobspiders.rules.posting_fields import FIELDS, reader

ID = rf"\A[a-z2-7]{{{ID_LENGTH}}}\Z"
Id = Annotated[str, Meta(pattern=ID)]
Time = Annotated[datetime, Meta(tz=True)]
Amount = Annotated[float, Meta(ge=0, le=1e15)]
Word = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f\x7f-\x9f]{1,200}\Z")]

FACTS = (
    *("countries", "workplace", "remote", "internship", "seniority", "season", "employment_type", "sponsorship"),
    *("citizenship", "clearance", "skills_base", "skills_extended", "degree"),
)
_MIN_YEAR, _MAX_YEAR = 1900, 9000


class CopiedPay(msgspec.Struct):
    min: Amount | None = None
    max: Amount | None = None
    currency: Word | None = None
    period: Period | None = None


class Copy(msgspec.Struct, omit_defaults=True, kw_only=True, gc=False):
    """A posting's listing fields, named as in an export. An import reads these from a snapshot's row."""

    id: Id
    source: Word
    company: str | None = None
    url: str
    apply_url: str | None = None
    department: str | None = None
    title: str
    seniority: Seniority | None = None
    internship: bool = False
    season: Word | None = None
    location: str | None = None
    stated_countries: tuple[Word, ...] = ()  # the source's own field, which tells one Cambridge from another
    countries: tuple[Annotated[str, Meta(pattern=r"\A[A-Z]{2}\Z")], ...] = ()
    unplaced: bool = False
    remote: bool | None = None
    workplace: Workplace | None = None
    employment_type: EmploymentType | None = None
    sponsorship: Sponsorship = "unknown"
    citizenship: bool | None = None
    clearance: bool | None = None
    years_of_experience: Annotated[int, Meta(ge=0, le=100)] | None = None
    degree: Degree | None = None
    degree_is_flexible: bool = False
    agency: bool = False
    pay: CopiedPay | None = None
    skills_base: tuple[Word, ...] = ()
    skills_extended: tuple[Word, ...] = ()
    posted_at: Time | None = None
    posted_before: Time | None = None
    deadline: Time | None = None

    def check(self) -> None:
        """Raise ValueError for values that have the right type, but that the store cannot hold."""
        if not clean_field(self.title):
            raise ValueError("it has no title")
        for value in msgspec.structs.astuple(self):
            if isinstance(value, datetime):
                checked_time(value)


class Published(Copy, kw_only=True):
    """One row of a snapshot. It adds columns for analysis, which a home that imports it works out for itself."""

    cluster_id: Id
    board: str | None = None
    cities: tuple[str, ...] = ()
    country: str | None = None
    region: str | None = None
    city: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    pay_yearly_min: float | None = None
    pay_yearly_max: float | None = None
    pay_yearly_usd: float | None = None


class Exported(Copy, kw_only=True):
    """One row of the user's own export, which adds dates, the description and the decision."""

    first_seen_at: Time
    closed_at: Time | None = None
    delisted_at: Time | None = None
    delisted_reason: DelistedReason | None = None
    source_id: str | None = None
    description_html: str | None = None
    places: tuple[Place, ...] = ()
    evidence: dict[str, str] = {}
    decision: Decision | None = None
    note: str | None = None
    skip_reason: SkipReason | None = None


def checked_time(moment: datetime) -> datetime:
    """Return `moment`, or raise ValueError if it has no time zone or an implausible year."""
    if moment.tzinfo is None or not _MIN_YEAR <= moment.year <= _MAX_YEAR:
        raise ValueError(f"{moment.isoformat()} is not a valid time with a time zone")
    return moment


_read_fields = reader((name for name in Published.__struct_fields__ if name in FIELDS), public=True)


def published_row(record: Record, cluster_id: str, board: str | None) -> Published:
    """Return the snapshot row for a stored posting."""
    row, pay = _read_fields(record), record.facts.pay
    row.update(cluster_id=cluster_id, board=board)
    row["pay"] = CopiedPay(pay.min, pay.max, pay.currency, pay.period) if pay else None
    if row["apply_url"] == row["url"]:
        del row["apply_url"]
    return Published(**row, stated_countries=record.posting.countries, unplaced=record.facts.unplaced)
