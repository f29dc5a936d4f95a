"""The vocabulary: boards, postings, and what one read of a board comes to."""

from dataclasses import dataclass
from datetime import datetime
from typing import Generic, Literal, NamedTuple, TypeVar

T = TypeVar("T")

Period = Literal["hour", "day", "week", "month", "year"]
Workplace = Literal["remote", "hybrid", "onsite"]
Sponsorship = Literal["offered", "refused", "unknown"]
Seniority = Literal["intern", "junior", "mid", "senior", "staff", "manager", "director", "executive"]
EmploymentType = Literal["full_time", "part_time", "contract", "temporary", "internship"]


class Fact(NamedTuple, Generic[T]):
    """A value, and the words that it was read from."""

    value: T
    evidence: str


@dataclass(frozen=True, slots=True)
class Pay:
    """Pay as stated: whole units of an ISO 4217 currency. Any part may be unknown."""

    min: float | None
    max: float | None
    currency: str | None
    period: Period | None
    evidence: str = ""


@dataclass(frozen=True, slots=True)
class Place:
    """One listed place. `country` is an ISO 3166-1 alpha-2 code, or None where the words do not tell."""

    text: str
    country: str | None = None
    region: str | None = None
    city: str | None = None


@dataclass(slots=True)
class Posting:
    """One job as its source states it. What a source does not state stays None; nothing here is inferred."""

    source_id: str
    title: str
    url: str
    company: str | None = None
    location: str | None = None  # several places are joined by "; "
    description_html: str | None = None
    posted_at: datetime | None = None
    posted_before: datetime | None = None  # where a source says only "30+ days ago"
    deadline: datetime | None = None
    department: str | None = None
    employment_type: str | None = None  # in the source's own words
    seniority: str | None = None  # in the source's own words
    workplace: Workplace | None = None
    countries: tuple[str, ...] = ()  # codes or names
    pay: Pay | None = None
    sponsorship: Sponsorship = "unknown"
    apply_url: str | None = None
