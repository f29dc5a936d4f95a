"""Turns what a sentence asks for, apart from the work itself, into the conditions of a search."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from tantivy import FieldType, Query

from jobspiders.formatting import count
from jobspiders.items import Pay, utc_now
from jobspiders.parsing.facts.education import DEGREES
from jobspiders.parsing.facts.languages import language_code
from jobspiders.parsing.pay.money import format_pay
from jobspiders.parsing.pay.vocabulary import local_currencies
from jobspiders.parsing.wishes.result import EMPLOYMENT_TYPES, LEVELS, Wishes
from jobspiders.rules.conditions.level import MAX_YEARS_SHORT
from jobspiders.search import places, tags
from jobspiders.search.clauses import Clauses, all_of, any_of, preferring, scored, unscored, without
from jobspiders.search.documents import LISTED, SCHEMA
from jobspiders.search.query import MAX_DAYS

_WORKPLACE_NAMES = {"remote": "remote", "hybrid": "hybrid", "onsite": "on site"}


class Condition(NamedTuple):
    """One thing that every result must meet."""

    key: str  # by which `Query.drop` leaves it out
    words: str  # as it is shown to the user
    query: Query
    is_negated: bool = False  # the results are the postings that do not match the query
    is_field: bool = False  # it comes from a field of the search, and not from its text


def conditions_of(wishes: Wishes, clauses: Clauses, sentence: str) -> Iterator[Condition]:
    """Yield the conditions on place, level, type, season and eligibility."""
    yield from _places(wishes, clauses, sentence)
    yield from _terms(wishes, clauses)
    yield from _eligibility(wishes, clauses)


def pay_condition(pay: Pay, clauses: Clauses) -> Condition:
    """Return the condition that the top of the stated range reaches a minimum, or stays under a ceiling."""
    words, limit = f"paying {format_pay(pay).replace('from', 'at least')}", tags.comparable_pay(pay)
    if not limit:
        return Condition("min_pay", words, Query.empty_query())
    bounds = (limit.amount, None) if pay.min else (1.0, limit.amount)
    within = Query.range_query(SCHEMA, "pay", FieldType.Float, *bounds)
    return Condition("min_pay", words, unscored(all_of([clauses.tagged(limit.tag), within])))


def age_condition(days: int) -> Condition:
    days = min(days, MAX_DAYS)
    since = Query.range_query(SCHEMA, "date", FieldType.Integer, int((utc_now() - timedelta(days=days)).timestamp()))
    return Condition("days", "in the last 24 hours" if days == 1 else f"in the last {days} days", unscored(since))


def with_currency(pay: Pay, stated: str | None, areas: list[places.Area]) -> Pay:
    """Return the pay in its own currency, or else the stated one, that of the places, or the US dollar."""
    codes = places.countries_of(areas)
    is_european = len(codes) > len(areas) and "DE" in codes and "US" not in codes
    local = next(iter(local_currencies(["DE"] if is_european else codes)), "USD")
    return replace(pay, currency=(pay.currency or stated or local).upper())


def _places(wishes: Wishes, clauses: Clauses, sentence: str) -> Iterator[Condition]:
    areas: list[places.Area] = [*wishes.near, *wishes.countries]
    kinds, radius = wishes.workplaces, wishes.radius
    if kinds == ["hybrid", "onsite"]:
        yield Condition("remote", "not remote", clauses.tagged(tags.REMOTE), is_negated=True)
    elif kinds:
        unstated = [tags.NOT_REMOTE] * ("onsite" in kinds)
        query = without(clauses.tagged(*kinds, *unstated), clauses.tagged(*{"hybrid"}.difference(kinds)))
        yield Condition("remote", " or ".join(map(_WORKPLACE_NAMES.__getitem__, kinds)), query)
    if areas:
        options = [places.in_any(clauses, areas, radius), *_named_after(wishes, clauses, sentence)]
        if wishes.or_remote:  # those that are open to someone who lives there come first
            options += [clauses.tagged(tags.REMOTE), scored(places.remote_from(clauses, areas, radius), 1)]
            options[0] = scored(options[0], 1.5)
        elif "remote" in kinds:
            options.append(places.remote_from(clauses, areas, radius))
        yield Condition("place", places.describe(areas, radius) + " or remote" * wishes.or_remote, any_of(options))
    if avoided := wishes.avoided_places:
        words = f"not in {' or '.join(map(places.name_of, avoided))}"
        yield Condition("not-place", words, places.inside(clauses, avoided), is_negated=True)


def _named_after(wishes: Wishes, clauses: Clauses, sentence: str) -> list[Query]:
    """Return the query for titles and employers that have a place's name, if that is all that was typed."""
    names = dict.fromkeys([*(area.name.partition(",")[0] for area in wishes.near), *wishes.place_names])
    return [clauses.exactly(name, ["title", "company"]) for name in names if name.lower() == sentence.lower()]


def _terms(wishes: Wishes, clauses: Clauses) -> Iterator[Condition]:
    everything = clauses.tagged(LISTED)
    if levels := wishes.seniority:
        options = [scored(clauses.tagged(*(f"seniority:{level}" for level in levels)), 0.5)]
        options.append(clauses.tagged(*(f"level:{level}" for level in levels)))
        others = [level for level in LEVELS if level not in levels]
        is_refusal = len(levels) > 3 and "mid" in levels
        if is_refusal or levels == ["junior", "mid"] or levels == ["intern", "junior", "mid"] or levels == ["mid"]:
            options.append(without(everything, clauses.tagged(tags.HAS_RANK, *(f"level:{each}" for each in others))))
        if is_refusal:
            options = [without(everything, clauses.tagged(*(f"seniority:{level}" for level in others)))]
        words = f"not {' or '.join(others)} level" if is_refusal else f"{' or '.join(levels)} level"
        yield Condition("seniority", words, any_of(options))
    if kinds := wishes.employment_types:
        options = [clauses.tagged(*(f"type:{kind}" for kind in kinds))]
        if "full_time" in kinds:  # most jobs that do not say are full-time
            refused = [f"type:{kind}" for kind in EMPLOYMENT_TYPES if kind not in kinds and kind != "part_time"]
            options = [
                without(options[0], clauses.tagged(*refused)),
                without(everything, clauses.tagged(tags.HAS_TYPE)),
            ]
        yield Condition("type", " or ".join(kinds).replace("_", "-"), any_of(options))
    if seasons := wishes.seasons:
        yield Condition("season", f"for {' or '.join(seasons)}", clauses.tagged(*(f"season:{s}" for s in seasons)))
    if (years := wishes.years_of_experience) is not None:
        asked = [tag for tag in clauses.starting_with("tags", "years:") if int(tag[6:]) > years + MAX_YEARS_SHORT]
        ranks = [f"seniority:{level}" for level in LEVELS[LEVELS.index("senior") :] if years < 3 and not levels]
        query = preferring(
            without(everything, clauses.tagged(*asked, *ranks)), scored(clauses.tagged("level:junior"), years < 2)
        )
        yield Condition("experience", f"open to {count(years, 'year')} of experience", query)


def _eligibility(wishes: Wishes, clauses: Clauses) -> Iterator[Condition]:
    def ruling_out(key: str, words: str, *found: str) -> Condition:
        return Condition(key, words, clauses.tagged(*found), is_negated=True)

    if wishes.needs_sponsorship:
        yield Condition("sponsorship", "sponsors visas", clauses.tagged(tags.SPONSORS))
    if wishes.exclude_clearance:
        yield ruling_out("clearance", "no clearance", tags.CLEARANCE)
    if wishes.exclude_citizenship:
        yield ruling_out("citizenship", "not for citizens only", tags.CITIZENSHIP)
    if wishes.exclude_agencies:
        yield ruling_out("agencies", "no agencies", tags.AGENCY)
    if degree := wishes.degree:
        higher = [f"degree:{each}" for each in DEGREES[list(map(str, DEGREES)).index(degree) + 1 :]]
        yield ruling_out("degree", "no degree needed" if degree == "none" else f"no degree above {degree}", *higher)
    if year := wishes.graduation_year:
        spans = {tag: tag.split(":") for tag in clauses.starting_with("tags", "graduation:")}
        closed = [tag for tag, (_, first, last) in spans.items() if not int(first) <= year <= int(last)]
        yield ruling_out("graduation", f"open to the class of {year}", *closed)
    if wishes.languages:
        spoken = set(map(language_code, wishes.languages))
        others = [tag for tag in clauses.starting_with("tags", "language:") if spoken.isdisjoint(tag.split(":")[1:])]
        yield ruling_out("languages", f"needs no language but {' or '.join(wishes.languages)}", *others)
