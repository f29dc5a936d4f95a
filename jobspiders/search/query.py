"""A search's query, with its limits, and its results."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from jobspiders.errors import InputError
from jobspiders.items import Seniority
from jobspiders.parsing.pay.money import is_convertible
from jobspiders.parsing.pay.vocabulary import CURRENCIES
from jobspiders.rules.entries import Entry

Sort = Literal["best", "newest"]

MAX_QUERY_LENGTH = 500
MAX_FILTER_LENGTH = 200
MAX_LIMIT = 1000
MAX_OFFSET = 10_000
MAX_DAYS = 36_500
MAX_PAY = 10**12

_LENGTHS = {"text": MAX_QUERY_LENGTH} | dict.fromkeys(
    ("place", "company", "currency", "seniority", "skill", "source"), MAX_FILTER_LENGTH
)
_RANGES = {
    "limit": (1, MAX_LIMIT),
    "offset": (0, MAX_OFFSET),
    "days": (1, MAX_DAYS),
    "min_pay": (0, MAX_PAY),
}


@dataclass(frozen=True)
class Query:
    """One search. A field narrows what `text` finds, and replaces a part that it contradicts. `min_pay` is per year."""

    text: str = ""
    place: str | None = None
    company: str | None = None
    days: int | None = None
    remote: bool | None = None
    min_pay: float | None = None
    currency: str | None = None
    seniority: str | None = None
    skill: str | None = None
    source: str | None = None
    sort: Sort = "best"
    limit: int = 20
    offset: int = 0
    facets: bool = False
    mentions: bool = False  # list the postings that only mention the role, instead of those that fit
    drop: tuple[str, ...] = ()  # the keys of conditions in `text` to leave out

    def __post_init__(self) -> None:
        for name, max_length in _LENGTHS.items():
            if len(getattr(self, name) or "") > max_length:
                raise InputError(f"The search's {name} can have at most {max_length} characters. Shorten it.")
        for name, (minimum, maximum) in _RANGES.items():
            if (number := getattr(self, name)) is not None and not minimum <= number <= maximum:
                raise InputError(f"The search's {name} must be from {minimum} to {maximum:,}.")
        if self.sort not in get_args(Sort):
            raise InputError("The search's sort must be best or newest.")
        if self.seniority and self.seniority.lower() not in get_args(Seniority):
            raise InputError(f"The search's seniority must be one of {', '.join(get_args(Seniority))}.")
        if self.currency and self.currency.upper() not in CURRENCIES and not is_convertible(self.currency):
            raise InputError("The search's currency must be a code such as USD, EUR or GBP.")


class Relaxation(NamedTuple):
    """A condition of a search that found nothing, and how many results there are without it."""

    key: str  # for `Query.drop`, or else the name of a field
    words: str
    total: int
    is_field: bool


@dataclass
class Results:
    """One page of results, with the total and the facet counts."""

    entries: list[Entry]
    total: int  # of entries, on all pages
    reading: list[str]  # how the query was read, as short phrases
    facets: dict[str, list[tuple[str, int]]] = field(default_factory=dict)  # by the field of Query that filters by it
    notice: str | None = None
    took_ms: float = 0
    mentions: int = 0  # the jobs that only mention the role or are related to it. They are in no other figure
    not_understood: list[str] = field(default_factory=list)  # each is a phrase in quotes, and what became of it
    suggestion: str | None = None  # the text with its spelling corrected
    relaxations: list[Relaxation] = field(default_factory=list)
    currency: str | None = None  # of the condition on pay
    is_incomplete: bool = False  # the index is behind the store, so postings may be missing
    is_link: bool = False  # the text was the URL of a job
