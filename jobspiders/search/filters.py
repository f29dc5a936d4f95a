"""The filters of a search. Each posting is indexed with tags, and a filter requires any one of a set of tags."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from jobspiders.items import Pay, Place, Record
from jobspiders.parsing.pay.money import is_convertible, yearly
from jobspiders.parsing.places import countries_in, country_name
from jobspiders.parsing.places.gazetteer import state_name
from jobspiders.parsing.places.mentions import find_mentions
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.resolve import resolve_entry
from jobspiders.parsing.titles.ranks import offered_levels
from jobspiders.rules.identity import company_key

REMOTE, NOT_REMOTE = "remote", "not remote"
_STATE = re.compile("(washington|new york) state", re.I)  # on their own, these names are the cities


class Area(NamedTuple):
    """A place in a query, with the tags that a posting there may have."""

    name: str
    tags: frozenset[str]
    country: str | None = None


@dataclass
class Filters:
    """The filters of one search, from its text and its parameters."""

    areas: tuple[Area, ...] = ()  # any of them
    avoided: tuple[Area, ...] = ()
    workplace: str | None = None  # a Workplace, or NOT_REMOTE
    days: int | None = None
    pay: Pay | None = None
    seniority: str | None = None
    company: str | None = None
    skill: str | None = None
    source: str | None = None

    @property
    def place_tags(self) -> set[str]:
        """Return the tags of the areas. In a remote search, the sibling in the area must itself be the remote one."""
        prefix = f"{REMOTE} " if self.workplace == REMOTE else ""
        return {prefix + tag for area in self.areas for tag in area.tags}


def find_area(text: str, *, code_may_be_state: bool = False) -> Area | None:
    """Return the country, region or city that the text names, or None if it is not one known place."""
    if countries := countries_in(text):
        country = min(countries) if len(countries) == 1 else None
        name = country_name(country) if country else text
        state = state_name("US", text) if code_may_be_state else None
        name += f" or {state}" if state else ""
        namesake = f"in:US:{fold(state or text)}"  # as with Georgia, and CA
        return Area(name, frozenset([namesake, *(f"in:{code}" for code in countries)]), country)
    if named := _STATE.fullmatch(text):
        return Area(text, frozenset([f"in:US:{fold(named[1])}"]), "US")
    mentions, found = find_mentions(text), resolve_entry(text)
    if len(found) != 1 or not all(mention.readings for mention in mentions):
        return None
    place = found[0].place
    if place.city and (found[0].in_doubt or not place.country):
        return Area(place.city, frozenset([f"city:{fold(place.city)}"]))
    if not place.country:
        return None
    # Sources seldom name a city's region, except for the states that tell Portland from Portland.
    with_region = not place.city or (len(mentions) > 1 and place.country == "US")
    tags = _place_tags(place if with_region else Place(text, place.country, None, place.city))
    name = ", ".join(filter(None, (place.city, place.region if with_region else None, country_name(place.country))))
    return Area(name, frozenset(tags[-1:]), place.country)


def tags_of(record: Record) -> set[str]:
    """Return the tags that the filters can find a posting by."""
    facts = record.facts
    tags = {f"in:{code}" for code in facts.countries}.union(*map(_place_tags, facts.places))
    if facts.remote:
        tags |= {REMOTE, *(f"{REMOTE} {tag}" for tag in tags)}
    elif facts.remote is False:
        tags.add(NOT_REMOTE)
    pay = comparable_pay(facts.pay)
    described = (
        facts.workplace,
        *map(seniority_tag, _levels_of(record)),
        record.posting.company and company_tag(record.posting.company),
        source_tag(record.source),
        pay and pay.tag,
    )
    return tags.union(filter(None, described))


def _levels_of(record: Record) -> tuple[str, ...]:
    """Return the level that is shown, and the others that a title such as "Senior/Staff Engineer" offers."""
    shown = record.facts.seniority
    return (shown, *offered_levels(record.posting.title)) if shown else ()


def seniority_tag(name: str) -> str:
    return f"seniority:{name.lower()}"


def company_tag(name: str) -> str:
    return f"company:{company_key(name)}"


def skill_tag(name: str) -> str:
    return f"skill:{name.casefold()}"


def source_tag(name: str) -> str:
    return f"source:{name.casefold()}"


class ComparablePay(NamedTuple):
    tag: str
    amount: float


def comparable_pay(pay: Pay | None) -> ComparablePay | None:
    """Return the top of the pay range per year: in euros, or in its own currency if that has no exchange rate."""
    if not pay or not pay.currency:
        return None
    currency = "EUR" if is_convertible(pay.currency) else pay.currency
    minimum, maximum = yearly(pay, currency) or (None, None)
    amount = maximum or minimum
    return ComparablePay(f"pay:{currency}", amount) if amount else None


def _place_tags(place: Place) -> list[str]:
    """Return a place's tags, with the most specific one last."""
    country, region, city = place.country, fold(place.region or ""), fold(place.city or "")
    tags = (
        city and f"city:{city}",
        country and f"in:{country}",
        country and region and f"in:{country}:{region}",
        country and city and f"in:{country}::{city}",
        country and region and city and f"in:{country}:{region}:{city}",
    )
    return list(filter(None, tags))
