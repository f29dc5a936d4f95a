"""Combine a posting's fields, location, title and description into one result of where the job is done."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from jobspiders.items import Fact, Place, Workplace
from jobspiders.parsing.places.clues import Offsets, countries_by_benefits, time_zones
from jobspiders.parsing.places.coordinates import with_coordinates
from jobspiders.parsing.places.countries import countries_in
from jobspiders.parsing.places.hints import hinted_countries
from jobspiders.parsing.places.qualifiers import excluded_countries, without_hours
from jobspiders.parsing.places.residence import Residence, read_residence
from jobspiders.parsing.places.resolve import MAX_ENTRY_LENGTH, Resolved, resolve_entry
from jobspiders.parsing.places.scope import Statement, statements_in_body, statements_in_title
from jobspiders.parsing.places.scope_effects import Effect
from jobspiders.parsing.places.workplace import claims_in_body, workplace_in_location, workplace_in_title
from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile

_MAX_LOCATION_LENGTH = 20_000  # some thousand places; what lies beyond counts as unknown
_ENTRY_END = lazy_compile(
    r"[;\n]|(?<!hybrid )(?<!site )\b(?:or|oder|ou|of|o) (?=(?:fully )?remote\W*$)|(?<=^remote) or\b", re.I
)
_WORLDWIDE = lazy_compile(r"\b(?:world ?wide|global(?:ly)?|international|anywhere|weltweit|in the world)\b", re.I)
_OPEN_ENDED = lazy_compile(
    r"\bpreferred\b|\b\d+ (?:other|more|locations|weitere)\b|\+ ?\d+$"
    r"|(?:\bor|\band|[/|,&]) *(?:world ?wide|global|international|anywhere|elsewhere)\W*$|\bworld ?wide\b",
    re.I,
)
# Beside a place, these hours offer other places too: "Germany, CET +/- 2 hours".
_WIDER_HOURS = lazy_compile(r"±|\+/-|\bor\b|\btime ?zones\b", re.I)
# "PT" is Portugal or Pacific Time, and "US EST" may name only the clock.
_PLACE_OR_TIME_ZONE = lazy_compile(r"^remote\W+[PMC]T\W*$|\bUSA?[ -](?:[ECMP][SD]?T|eastern|pacific)\b", re.I)
_MAX_EVIDENCE_LENGTH = 300


class JobLocation(NamedTuple):
    """Where a job may be done. It is known to be open in `countries`, and if `unplaced`, perhaps elsewhere."""

    places: tuple[Place, ...]
    countries: tuple[str, ...]
    listed_countries: tuple[str, ...]  # those of the location and the source's field alone
    possible_countries: tuple[str, ...]
    excluded_countries: tuple[str, ...]
    workplace: Workplace | None
    remote: bool | None
    unplaced: bool
    residence: Residence
    utc_offsets: Offsets | None
    likely_countries: tuple[str, ...]
    evidence: dict[str, str]


class _Listed(NamedTuple):
    """The places that the location field, or one entry of it, gives together with the source's countries."""

    places: tuple[Place, ...]
    countries: frozenset[str]
    in_areas: frozenset[str]  # those of `countries` that are named only as part of an area, such as Europe
    possible: frozenset[str]  # those that an ambiguous name may mean
    excluded: frozenset[str]
    workplace: Fact[Workplace] | None
    unknown: bool  # names a place that is not known, or the whole world
    open_scope: bool  # says no more than "Remote" somewhere, or nothing at all
    has_site: bool


class Labels(NamedTuple):
    """A posting's location, title and fields, and what they say about where the job is done."""

    location: str
    title: str
    countries: Sequence[str]
    listed: _Listed
    statements: tuple[Statement, ...]  # of the title
    workplaces: list[Fact[Workplace]]  # of the source's field, the location and the title, in that order
    has_workplace_field: bool


class _Arrangement(NamedTuple):
    """Whether the job is remote, once the source's field, the location, the title and the text are compared."""

    workplace: Workplace | None
    remote: bool | None
    evidence: str = ""

    @property
    def is_at_office(self) -> bool:
        return self.remote is False and bool(self.evidence)


def locate(
    location: str | None,
    prose: Prose,
    *,
    title: str = "",
    countries: Sequence[str] = (),
    workplace: Workplace | None = None,
) -> JobLocation:
    """Return where a job may be done. `countries` and `workplace` are the source's own fields."""
    return locate_by(read_labels(location, title, countries, workplace), prose)


def read_labels(location: str | None, title: str, countries: Sequence[str], workplace: Workplace | None) -> Labels:
    """Return what a posting says about where the job is done, without its description."""
    location = location or ""
    listed = _read_location(location[:_MAX_LOCATION_LENGTH], tuple(countries))
    workplaces = filter(None, (workplace and Fact(workplace, workplace), listed.workplace, workplace_in_title(title)))
    return Labels(location, title, countries, listed, statements_in_title(title), list(workplaces), bool(workplace))


def locate_by(labels: Labels, prose: Prose) -> JobLocation:
    """Return where a job may be done, by its labels and its description."""
    location, title, countries, listed, *_ = labels
    arrangement = _arrangement(labels, prose)
    every = [*labels.statements, *statements_in_body(prose)]
    statements = _applicable([each for each in every if each.is_about_countries], listed, arrangement)
    # The countries that the statements name, by their effect.
    named: dict[Effect, frozenset[str]] = {}
    for each in statements:
        named[each.effect] = each.countries.union(named.get(each.effect, ()))
    stated = frozenset().union(*(found for effect, found in named.items() if effect is not Effect.EXCLUDES))
    single = listed.countries - listed.in_areas
    # A requirement picks countries out of an area, but does not overrule a country that the location names.
    kept = listed.countries if listed.in_areas.isdisjoint(named.get(Effect.REQUIRES, ())) else single
    excluded = listed.excluded.union(named.get(Effect.EXCLUDES, ())) - single
    # A country that one sentence names alone and another excludes is in doubt, and so is not excluded.
    excluded = excluded.difference(
        *(each.countries for each in statements if each.effect is not Effect.EXCLUDES and len(each.countries) == 1)
    )
    is_open = (
        listed.unknown
        or Effect.OPENS in named
        or (listed.open_scope and named.keys().isdisjoint((Effect.REQUIRES, Effect.LOCATES, Effect.IMPLIES)))
        or len(location) > _MAX_LOCATION_LENGTH
    )
    open_in = (kept | stated) - excluded
    is_settled = is_open or not open_in or arrangement.is_at_office
    hint = None if is_settled else hinted_countries(prose, open_in | listed.countries | excluded)
    possible = listed.possible | hint.value if hint else listed.possible

    evidence = {"workplace": arrangement.evidence[:_MAX_EVIDENCE_LENGTH]} if arrangement.evidence else {}
    quotes = [location[:_MAX_EVIDENCE_LENGTH], *(name for name in countries if name not in location)]
    quotes = quotes if listed.countries or listed.possible or listed.excluded else []
    quotes += list(dict.fromkeys(statement.evidence[:_MAX_EVIDENCE_LENGTH] for statement in statements))[:3]
    quotes += [hint.evidence[:_MAX_EVIDENCE_LENGTH]] if hint else []
    if any(quotes):
        evidence["countries"] = "; ".join(filter(None, quotes))
    residence = read_residence(location, title, every)
    label = f"{location[:_MAX_EVIDENCE_LENGTH]}; {title[:_MAX_EVIDENCE_LENGTH]}"
    zones = time_zones(label, prose) if arrangement.remote is not False else None
    benefits = None if open_in else countries_by_benefits(prose)
    clues = {
        "states": residence.evidence,
        "time_zones": zones and zones.evidence,
        "benefits": benefits and benefits.evidence,
    }
    evidence |= {name: words[:_MAX_EVIDENCE_LENGTH] for name, words in clues.items() if words}
    return JobLocation(
        places=listed.places,
        countries=tuple(sorted(open_in)),
        listed_countries=tuple(sorted(listed.countries)),
        possible_countries=() if is_open else tuple(sorted(possible)),
        excluded_countries=tuple(sorted(excluded)),
        workplace=arrangement.workplace,
        remote=arrangement.remote,
        unplaced=is_open or bool(possible),
        residence=residence._replace(text_places=tuple(_not_listed(residence.text_places, listed))),
        utc_offsets=zones.value if zones else None,
        likely_countries=benefits.value if benefits else (),
        evidence=evidence,
    )


def _not_listed(places: tuple[Place, ...], listed: _Listed) -> list[Place]:
    towns = {(place.latitude, place.longitude) for place in listed.places if place.latitude is not None}
    return [place for place in places if (place.latitude, place.longitude) not in towns]


def _arrangement(labels: Labels, prose: Prose) -> _Arrangement:
    """Compare all that says whether the job is remote. Where they disagree, the result is unknown."""
    listed, workplaces = labels.listed, labels.workplaces
    claims = sorted(claims_in_body(prose), key=lambda claim: (claim.workplace is None, claim.workplace == "onsite"))
    offers = [claim for claim in claims if claim.workplace == "remote"]
    limits = [claim for claim in claims if claim.workplace != "remote"]
    if workplaces:
        label = workplaces[0]
        is_remote = label.value == "remote"
        against = [other.evidence for other in workplaces if (other.value == "remote") != is_remote]
        if not is_remote:
            against += [offer.evidence for offer in offers]
        elif not offers and not listed.has_site and (limit := next((c for c in limits if c.is_firm), None)):
            # Job sites file postings under "Remote" loosely, so the job's own terms overrule that word alone.
            if not labels.has_workplace_field and len(workplaces) == 1:
                return _Arrangement(limit.workplace, False, limit.evidence)
            against.append(limit.evidence)
        if against:
            return _Arrangement(None, None, f"{label.evidence}; {against[0]}")
        return _Arrangement(label.value, is_remote, label.evidence)
    if offers and any(limit.is_firm for limit in limits):
        return _Arrangement(None, None, f"{offers[0].evidence} {limits[0].evidence}")
    if claims:
        first = (offers or limits)[0]
        return _Arrangement(first.workplace, bool(offers), first.evidence)
    return _Arrangement(None, False if listed.has_site else None)


def _applicable(statements: list[Statement], listed: _Listed, arrangement: _Arrangement) -> list[Statement]:
    """Drop the statements that say less about this job than its location or other statements do."""
    is_located = any(each.effect in (Effect.REQUIRES, Effect.LOCATES) for each in statements)
    is_at_office = arrangement.is_at_office
    is_placed = bool(listed.countries) and not listed.open_scope

    def applies(statement: Statement) -> bool:
        if statement.effect is Effect.IMPLIES:
            return listed.open_scope and not is_located
        if statement.effect is Effect.OPENS and is_at_office and is_placed:
            return False
        return statement.is_about_job or not (is_at_office or (is_located and statement.effect is Effect.OPENS))

    # For a remote job, a city in the text is as likely the team's office as a limit.
    return [
        each._replace(effect=Effect.ADDS)
        if arrangement.remote and each.are_cities and each.effect is Effect.LOCATES
        else each
        for each in filter(applies, statements)
    ]


@lru_cache(maxsize=2048)
def _read_location(location: str, source_countries: tuple[str, ...]) -> _Listed:
    stated = frozenset().union(*map(_stated_countries, source_countries))
    texts = dict.fromkeys(filter(None, (entry.strip() for entry in _ENTRY_END.split(location))))
    # A source's countries may be those of the first place alone.
    entries = [_read_entry(text, frozenset() if at else stated) for at, text in enumerate(texts)]
    modes = {entry.workplace.value: entry.workplace for entry in reversed(entries) if entry.workplace}
    entries = [entry for entry in entries if entry.places]
    single = stated.union(*(entry.countries - entry.in_areas for entry in entries))
    countries = stated.union(*(entry.countries for entry in entries))
    return _Listed(
        places=tuple(dict.fromkeys(place for entry in entries for place in entry.places)),
        countries=countries,
        in_areas=countries - single,
        possible=frozenset().union(*(entry.possible for entry in entries)),
        excluded=frozenset().union(*(entry.excluded for entry in entries)) - countries,
        workplace=modes.get("remote") or modes.get("hybrid") or modes.get("onsite"),
        unknown=any(entry.unknown for entry in entries),
        open_scope=any(entry.open_scope for entry in entries) or not (entries or stated),
        has_site=any(entry.has_site for entry in entries),
    )


def _read_entry(text: str, stated: frozenset[str]) -> _Listed:
    mode = workplace_in_location(text)
    is_remote = mode is not None and mode.value == "remote"
    is_readable = len(text) <= MAX_ENTRY_LENGTH
    words = without_hours(text) if is_readable else text
    found = list(resolve_entry(words, stated) if is_readable else [Resolved(Place(text))])
    if words != text and len(found) == 1:
        found[0] = found[0]._replace(place=replace(found[0].place, text=text))
    is_open_ended = bool(
        _OPEN_ENDED.search(words)
        or (not found and _WORLDWIDE.search(words))
        or (found and words != text and _WIDER_HOURS.search(text))
        or (is_remote and _PLACE_OR_TIME_ZONE.search(text))
    )
    if not found and (is_remote or not mode):  # "Hybrid" alone describes the other entries, and is no place
        found = [Resolved(Place(text))]
    if stated and found and not found[0].countries and not is_open_ended:
        found[0] = Resolved(replace(found[0].place, country=min(stated) if len(stated) == 1 else None), stated)
    excluded = excluded_countries(words) if is_readable else frozenset()
    single = frozenset(resolved.place.country for resolved in found if resolved.place.country)
    countries = frozenset().union(*(resolved.countries for resolved in found)) - (excluded - single)
    doubtful = [resolved for resolved in found if resolved.in_doubt or not resolved.countries]
    is_bounded = bool(doubtful) and all(resolved.possible for resolved in doubtful)
    open_scope = is_remote and not countries and not is_open_ended and not is_bounded
    return _Listed(
        places=tuple(with_coordinates(resolved.place) for resolved in found),
        countries=countries,
        in_areas=countries - single,
        possible=frozenset().union(*(resolved.possible for resolved in doubtful)),
        excluded=excluded,
        workplace=mode,
        unknown=is_open_ended or bool(excluded & single) or bool(doubtful and not is_bounded and not open_scope),
        open_scope=open_scope,
        has_site=any(resolved.place.city for resolved in found),
    )


def _stated_countries(name: str) -> frozenset[str]:
    return countries_in(name) or frozenset().union(*(r.countries for r in resolve_entry(name[:MAX_ENTRY_LENGTH])))
