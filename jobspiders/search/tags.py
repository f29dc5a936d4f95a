"""The tags that a posting is indexed with. A condition of a search requires, or rules out, some of them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, get_args

from jobspiders.config.profile import Prefilter
from jobspiders.items import Facts, Pay, Record, Seniority
from jobspiders.parsing.pay.money import is_convertible, yearly
from jobspiders.parsing.places.coordinates import point_of, town_of
from jobspiders.parsing.places.gazetteer import Point
from jobspiders.parsing.places.metros import named_metro
from jobspiders.parsing.places.states import state_code
from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.parsing.titles.ranks import offered_levels
from jobspiders.parsing.titles.seasons import Season, parse_season
from jobspiders.rules.checks import Job
from jobspiders.rules.conditions.level import check_seniority
from jobspiders.rules.identity import company_key
from jobspiders.rules.places.countries import is_labelled_worldwide

REMOTE, NOT_REMOTE, WORLDWIDE = "remote", "not remote", "worldwide"
NAMES_ROLE, HAS_RANK, HAS_TYPE = "names a role", "has a rank", "has a type"
SPONSORS, CLEARANCE, CITIZENSHIP, AGENCY = "sponsors", "clearance", "citizenship", "agency"
_ONE_LEVEL = {level: Prefilter(seniority=(level,)) for level in get_args(Seniority)}


class ComparablePay(NamedTuple):
    tag: str
    amount: float


def tags_of(record: Record, occupations: Occupations) -> set[str]:
    """Return the tags that the conditions can find a posting by."""
    facts, company, pay = record.facts, record.posting.company, comparable_pay(record.facts.pay)
    flags = {SPONSORS: facts.sponsorship == "offered", CLEARANCE: facts.clearance, CITIZENSHIP: facts.citizenship}
    flags |= {AGENCY: facts.agency, REMOTE: facts.remote, NOT_REMOTE: facts.remote is False}
    return {
        *(tag for tag, is_set in flags.items() if is_set),
        *filter(None, (facts.workplace, company and company_tag(company), pay and pay.tag)),
        source_tag(record.source),
        *_title_tags(record.posting.title, occupations),
        *_place_tags(facts),
        *_level_tags(record),
        *_requirement_tags(facts),
    }


def shown_levels(record: Record) -> list[str]:
    """Return the level that is shown, and the others that a title such as "Senior/Staff Engineer" offers."""
    shown = record.facts.seniority
    return sorted({shown, *offered_levels(record.posting.title)}) if shown else []


def company_tag(name: str) -> str:
    return f"company:{company_key(name)}"


def skill_tag(name: str) -> str:
    return f"skill:{name.casefold()}"


def source_tag(name: str) -> str:
    return f"source:{name.casefold()}"


def latitude_prefix(latitude: float) -> str:
    """Return the start of the tags of all points in this degree of latitude."""
    return f"at:{int(latitude + 90)}:"


def point_in(tag: str) -> Point:
    _, _, latitude, longitude = tag.split(":")
    return float(latitude), float(longitude)


def comparable_pay(pay: Pay | None) -> ComparablePay | None:
    """Return the top of the pay range per year: in euros, or in its own currency if that has no exchange rate."""
    if not pay or not pay.currency:
        return None
    currency = "EUR" if is_convertible(pay.currency) else pay.currency
    minimum, maximum = yearly(pay, currency) or (None, None)
    amount = maximum or minimum
    return ComparablePay(f"pay:{currency}", float(round(amount))) if amount else None


@lru_cache(maxsize=2**14)
def _title_tags(title: str, occupations: Occupations) -> tuple[str, ...]:
    named, implied, terms = occupations.read_title(title)
    if not named:  # a word of another trade is then no evidence: "Physical Security Specialist"
        implied = tuple(each for each in implied if each.family == implied[0].family)
    return (
        *[NAMES_ROLE] * bool(named),
        *(f"role:{each.id}" for each in named),
        *(f"implied:{each.id}" for each in implied),
        *(f"stem:{stem}" for stem in terms.stems),
        *(f"noun:{terms.stems[head]}" for head in terms.heads),
    )


def _place_tags(facts: Facts) -> Iterator[str]:
    yield from (f"in:{code}" for code in facts.countries)
    yield from (f"not in:{code}" for code in (*facts.excluded_countries, *facts.excluded_states))
    yield from (f"in:{code}" for code in facts.required_states)
    for place in facts.places:
        metro, town = named_metro(place.text), town_of(place)
        if point := metro.centre if metro and not town else point_of(place):
            yield f"{latitude_prefix(point[0])}{point[0]:.2f}:{point[1]:.2f}"
        if state := state_code(place.country, place.region) or (town and town.iso_state) or (metro and metro.state):
            yield f"in:{state}"
    if facts.remote and not facts.required_states:
        narrow = {place.country for place in facts.places if place.city or place.region}
        whole = {place.country for place in facts.places if not (place.city or place.region)}
        yield from (f"anywhere in:{code}" for code in facts.countries if code in whole or code not in narrow)
        if not facts.countries and is_labelled_worldwide(facts):
            yield WORLDWIDE


def _level_tags(record: Record) -> Iterator[str]:
    facts = record.facts
    if facts.seniority:
        yield HAS_RANK
        yield from (f"seniority:{level}" for level in shown_levels(record))
    if facts.seniority or facts.new_graduates or facts.years is not None:
        job = Job(record.posting, facts, record.first_seen_at)
        yield from (f"level:{name}" for name, one in _ONE_LEVEL.items() if check_seniority(one, job).result == "met")


def _requirement_tags(facts: Facts) -> Iterator[str]:
    if kinds := facts.employment_types or tuple(filter(None, [facts.employment_type])):
        yield from (HAS_TYPE, *(f"type:{kind}" for kind in kinds))
    for season in filter(None, map(parse_season, facts.seasons or filter(None, [facts.season]))):
        yield from (f"season:{each}" for each in (season, Season(season.name, None), Season(None, season.year)))
    if facts.years is not None and not facts.new_graduates:
        yield f"years:{facts.years}"
    if facts.degree and not facts.degree_is_flexible:
        yield f"degree:{facts.degree}"
    if facts.graduation:
        yield "graduation:{}:{}".format(*facts.graduation)
    yield from (f"language:{':'.join(choices)}" for choices in facts.languages)
