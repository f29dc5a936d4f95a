"""Turns location text into places, reading each name by the names beside it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from jobspiders.items import Place
from jobspiders.parsing.places import gazetteer
from jobspiders.parsing.places.countries import areas
from jobspiders.parsing.places.gazetteer import STATE, Reading
from jobspiders.parsing.places.mentions import Mention, find_mentions

LONGEST_ENTRY = 2000
_ALTERNATIVE = re.compile(r"[/|&+•·]|\b(?:or|and|oder|und|ou)\b|(?<!,) OR (?=\w)")
_EXCEPTION = re.compile(r"\b(?:excl(?:uding|udes|\.)?|except|outside|not|non|außer|ex(?=-))\b[^)]*", re.I)
_CLEAR_LEAD = 3  # how many times the runner-up's weight a country needs
_LEAST_WEIGHT = 90_000
_LEAST_WEIGHT_IN_PHRASE = 1_000_000
_METROPOLIS = 3_000_000

Chain = tuple[Reading, ...]


class Resolved(NamedTuple):
    """A place, and every country that it covers: several for an area, none if it is unknown."""

    place: Place
    countries: frozenset[str] = frozenset()


class _Group(NamedTuple):
    """Neighbouring names that make one place, and the ways to read them together."""

    mentions: list[Mention]
    chains: list[Chain]


def resolve_place(text: str) -> Place:
    """The one place that these words name. Its country is None if they name none, an area or several."""
    found = resolve_entry(text) if len(text) <= LONGEST_ENTRY else ()
    if len(found) != 1:
        return Place(text)
    return Place(text, found[0].place.country, found[0].place.region, found[0].place.city)


@lru_cache(maxsize=8192)
def resolve_entry(text: str, stated: frozenset[str] = frozenset()) -> tuple[Resolved, ...]:
    """The places in one entry of a list. `stated` are the countries that the source gives for the first."""
    mentions = find_mentions(_EXCEPTION.sub(lambda exception: " " * len(exception[0]), text))
    found: list[Resolved] = []
    for clause in _clauses(mentions, text):
        _add_small_towns(clause)
        for group, town in _with_towns(_groups(clause), text):
            found.append(_decide(group, town, text, frozenset() if found else stated))
    if len(found) == 1:
        place = found[0].place
        return (found[0]._replace(place=Place(text, place.country, place.region, place.city)),)
    return tuple(found)


def _clauses(mentions: list[Mention], text: str) -> list[list[Mention]]:
    clauses = [mentions[:1]] if mentions else []
    for before, mention in pairwise(mentions):
        if _ALTERNATIVE.search(text, before.end, mention.start):
            clauses.append([])
        clauses[-1].append(mention)
    return clauses


def _add_small_towns(clause: list[Mention]) -> None:
    """Only the larger gazetteer can tell "Berlin, NH" from "Amsterdam, NH", or "Lewes, DE" from "Laatzen, DE"."""
    for name, after in pairwise(clause):
        states = [r for r in after.readings if r.kind == "region" and r.weight == STATE]
        if name.is_code or not states or any(_fit(a, b) for a in name.readings for b in after.readings if b.weight):
            continue
        rivals = [r for r in after.readings if r.kind == "country"]
        if name.readings or rivals:
            towns = [t for r in states + rivals for t in gazetteer.town(name.key, r.country) if _fit(t, r)]
            name.readings = name.readings + towns


def _fit(a: Reading, b: Reading) -> bool:
    if a.country != b.country or (a.kind == b.kind and a.name != b.name):
        return False
    return not (a.state and b.state) or a.state == b.state


def _groups(clause: list[Mention]) -> list[_Group]:
    groups: list[_Group] = []
    for mention in clause:
        chains = _extended(groups[-1], mention) if groups else []
        if chains:
            groups[-1] = _Group([*groups[-1].mentions, mention], chains)
        else:
            groups.append(_Group([mention], [(reading,) for reading in mention.readings]))
    return groups


def _extended(group: _Group, mention: Mention) -> list[Chain]:
    if len(group.mentions) == 4 or _are_two_cities(group.mentions[-1], mention):
        return []
    return [
        (*chain, reading)
        for chain in group.chains
        for reading in mention.readings
        if all(_fit(reading, other) and reading.kind != other.kind for other in chain)
    ]


def _are_two_cities(first: Mention, second: Mention) -> bool:
    """There is an Amsterdam in the state of New York, but "Amsterdam, New York" is a list."""
    a, b = (max(m.readings, key=lambda reading: reading.weight, default=None) for m in (first, second))
    if not a or not b or a.name == b.name or second.is_code:
        return False
    return a.kind == b.kind == "city" and a.country != b.country and min(a.weight, b.weight) >= _METROPOLIS


def _with_towns(groups: list[_Group], text: str) -> Iterator[tuple[_Group, Mention | None]]:
    """Joins words that are no place on their own to the place beside them: a village, a site, a firm's name."""
    for at, group in enumerate(groups):
        before, after = groups[at - 1] if at else None, groups[at + 1] if at + 1 < len(groups) else None
        if not _is_loose(group):
            is_town = before and _is_loose(before) and _holds(group, before) and not before.mentions[0].is_code
            yield group, before.mentions[0] if before and is_town else None
        elif not any(other and not _is_loose(other) and _holds(other, group) for other in (before, after)):
            yield _Group(group.mentions, []) if group.mentions[0].in_phrase else group, None


def _is_loose(group: _Group) -> bool:
    least = _LEAST_WEIGHT_IN_PHRASE if group.mentions[0].in_phrase else _LEAST_WEIGHT
    return len(group.mentions) == 1 and all(reading.weight < least for reading in group.mentions[0].readings)


def _holds(place: _Group, loose: _Group) -> bool:
    if len(place.mentions) > 1 or any(r.kind != "city" and r.weight >= STATE for r in place.mentions[0].readings):
        return True
    return place.mentions[0].in_phrase


def _weight(chain: Chain) -> int:
    return sum(reading.weight for reading in chain)


def _decide(group: _Group, town: Mention | None, text: str, stated: frozenset[str]) -> Resolved:
    words = text[(town or group.mentions[0]).start : group.mentions[-1].end]
    chains = [chain for chain in group.chains if chain[0].country in stated]
    if not chains:
        chains = _clear_leader(group, after_town=town is not None)
    if not chains:
        return Resolved(Place(words))
    best = max(chains, key=lambda chain: (_names_a_metropolis(chain), _weight(chain)))
    if best[0].kind == "area":
        return Resolved(Place(words), areas()[best[0].name])
    country, parts = best[0].country, {reading.kind: reading for reading in best}
    region = parts["region"].name if "region" in parts else None
    city = parts["city"].name if "city" in parts else None
    if city and not region and len({r.state for chain in chains for r in chain if _rivals(r, parts["city"])}) == 1:
        region = gazetteer.state_name(country, parts["city"].state)
    if town and not city and "region" in parts and "," in text[town.end : group.mentions[0].start]:
        city = text[town.start : town.end]
    return Resolved(Place(words, country, region, city), frozenset([country]))


def _rivals(reading: Reading, city: Reading) -> bool:
    return reading.kind == "city" and reading.weight * _CLEAR_LEAD > city.weight


def _names_a_metropolis(chain: Chain) -> bool:
    return any(reading.kind == "city" and reading.weight >= _METROPOLIS for reading in chain)


def _clear_leader(group: _Group, after_town: bool) -> list[Chain]:
    """The readings in the one country that is far likelier than any other, if there is one."""
    chains = group.chains
    if after_town and group.mentions[0].key == "ca":
        # A Canadian address names its province, so a site or suburb that no gazetteer has is in California.
        chains = [chain for chain in chains if chain[0].country == "US"] or chains
    weights: dict[str, int] = {}
    for chain in chains:
        weights[chain[0].country] = max(_weight(chain), weights.get(chain[0].country, 0))
    first, second, *_ = [*sorted(weights.values(), reverse=True), 0, 0]
    if first < max(_LEAST_WEIGHT, second * _CLEAR_LEAD):
        return []
    return [chain for chain in chains if weights[chain[0].country] == first]
