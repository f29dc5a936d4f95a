"""Decide how promising a board of the directory is, and when to look at it again."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Literal, NamedTuple

import msgspec

from jobspiders.items import CacheValidator

if TYPE_CHECKING:
    from jobspiders.rules.places.commute import Commute

# "match": it had one, and became watched. "dead": it is gone, or closed to crawlers.
LookOutcome = Literal["match", "nothing", "dead", "failed"]

PAUSE_PREFIX = "scouting "  # before a backend's name, for a pause that does not hold for the watched boards
MAX_TIME_WITHOUT_MATCH = timedelta(days=60)
# A board's promise is from 0 to 100. Those that have not been looked at lie between LIKELY and UNLIKELY.
PROMISING, LIKELY, UNSEEN, UNLIKELY, HOPELESS = 90, 70, 40, 10, 0
_INTERVALS = {PROMISING: timedelta(days=1), LIKELY: timedelta(days=7), UNLIKELY: timedelta(days=30)}
DEAD_INTERVAL, FAILED_INTERVAL = timedelta(days=120), timedelta(days=3)


class City(NamedTuple):
    name: str
    state: str  # such as "US-TX", or "" if it is not known
    latitude: float
    longitude: float


class Summary(msgspec.Struct, array_like=True, frozen=True):
    """What a look showed of a board's postings. It does not depend on the profile. The most common values are first."""

    size: int
    countries: tuple[str, ...] = ()
    cities: tuple[City, ...] = ()
    occupations: tuple[str, ...] = ()
    has_remote: bool = False
    is_whole: bool = True  # False if only some of the postings were seen


@dataclass(slots=True)
class Look:
    """What scouting knows about one board of the directory."""

    key: str
    looked_at: datetime | None = None
    outcome: LookOutcome | None = None
    reason: str | None = None  # why it is dead, or why the look failed
    summary: Summary | None = None
    validator: CacheValidator | None = None
    promise: int = UNSEEN
    due_at: datetime | None = None  # None while it is watched


@dataclass(frozen=True)
class Interests:
    """The profile, as far as it can be compared with a summary. An empty set stands for "any"."""

    occupations: frozenset[str]  # the wanted ones, and their specialties
    related: frozenset[str]  # those that the same employers tend to have
    families: frozenset[str]
    countries: frozenset[str]
    areas: tuple["Commute", ...]
    accepts_remote: bool
    needs_remote: bool


def promise_of(summary: Summary, interests: Interests) -> int:
    """Return how likely the board is to have a match soon, by the kinds of role and the places that it has now."""
    if not summary.size and summary.is_whole:
        return UNLIKELY
    has_role = not interests.occupations or not interests.occupations.isdisjoint(summary.occupations)
    has_related = has_role or not interests.related.isdisjoint(summary.occupations)
    in_country = not (interests.countries and summary.countries) or not interests.countries.isdisjoint(
        summary.countries
    )
    is_near = any(
        area.contains(city.state, (city.latitude, city.longitude))
        for area in interests.areas
        for city in summary.cities
    )
    is_local = (is_near or not interests.areas) and not interests.needs_remote
    has_place = in_country and (is_local or (interests.accepts_remote and summary.has_remote))
    if has_place and has_role:
        level = PROMISING
    elif (has_place and has_related) or (in_country and has_role) or (is_near and is_local):
        level = LIKELY
    else:
        level = UNLIKELY
    # A larger board has more new postings, and one that was not seen whole may have what is wanted already.
    return level + min(summary.size.bit_length() // 2, 5) + 4 * (not summary.is_whole)


def next_look_at(look: Look, now: datetime) -> datetime | None:
    """Return when the board is due after this look, or None if it is watched from now on."""
    match look.outcome:
        case "match":
            return None
        case "dead":
            return now + DEAD_INTERVAL
        case "failed" if look.promise < PROMISING:
            return now + FAILED_INTERVAL
    return now + _INTERVALS[max((level for level in _INTERVALS if level <= look.promise), default=UNLIKELY)]
