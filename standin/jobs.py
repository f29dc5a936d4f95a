"""An invented job, before any vendor gives it a shape."""

import hashlib
import itertools
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from html import escape, unescape
from typing import NamedTuple
from uuid import UUID

_numbers = itertools.count(4_000_001)
_TWO_DAYS_AGO = datetime.now(UTC).replace(microsecond=0) - timedelta(days=2)


class Pay(NamedTuple):
    min: float
    max: float
    currency: str = "USD"
    period: str = "year"  # Or "month", or "hour".

    @property
    def sentence(self) -> str:
        return f"The pay for this role is {self.currency} {self.min:,} - {self.max:,} per {self.period}."


@dataclass
class Job:
    title: str  # An empty title makes a bad row, of which only the id can be read.
    location: str = "Denver, CO"
    html: str = ""
    posted: datetime = _TWO_DAYS_AGO
    number: int = field(default_factory=_numbers.__next__)  # Every vendor's id derives from it.
    pay: Pay | None = None  # In the vendor's pay field or, where it has none, as a sentence.
    other_locations: tuple[str, ...] = ()
    department: str = "General"
    remote: bool = False
    language: str | None = None  # Personio: the one language of its text, if not the board's own.
    hidden: bool = False  # Ashby: not `isListed`. Workday: a stub row.

    def __post_init__(self) -> None:
        self.html = self.html or f"<p>Join us as our next {escape(self.title)}.</p>"

    @property
    def uuid(self) -> str:
        return str(UUID(bytes=hashlib.sha256(str(self.number).encode()).digest()[:16], version=4))

    @property
    def locations(self) -> list[str]:
        return [self.location, *self.other_locations]

    @property
    def text(self) -> str:
        return unescape(re.sub(r"<[^>]+>", " ", self.html)).strip()

    @property
    def html_with_pay(self) -> str:
        return f"{self.html}<p>{self.pay.sentence}</p>" if self.pay else self.html

    @property
    def title_slug(self) -> str:
        return "-".join(re.findall(r"[a-z0-9]+", self.title.lower())) or "job"
