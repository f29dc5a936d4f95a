"""Turn location text into places, using neighbouring names to choose among the meanings of each name."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from jobspiders.items import Place
from jobspiders.parsing.places import gazetteer
from jobspiders.parsing.places.countries import areas
from jobspiders.parsing.places.gazetteer import COUNTRY, STATE, Candidate
from jobspiders.parsing.places.mentions import COMPASS, Mention, find_mentions
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.qualifiers import EXCEPTION
from jobspiders.patterns import lazy_compile

MAX_ENTRY_LENGTH = 2000
_ALTERNATIVE = lazy_compile(r"[/|&+•·]|\b(?:or|and|oder|und|ou|OR)\b")
_NOT_A_CODE = lazy_compile(r"(?<=[\w)] )OR(?= [^\W\d])|\([PMCE]T\)|\bET\b")  # "or" in capitals, and time zones
_CALIFORNIAN_ZIP = lazy_compile(r",? 9\d{4}\b")  # Canada's postcodes have letters
_CLEAR_LEAD = 3  # how many times the runner-up's weight a country needs
_SAFE_LEAD = 5
_MIN_WEIGHT = 90_000
_LARGE_CITY = 1_000_000
_METROPOLIS = 3_000_000
_SMALL_CITY = 300_000
# After a site or suburb that no gazetteer has, "CA" is California; but these are as likely to be the country.
_AMBIGUOUS_CODES = ("de", "in", "il")

Chain = tuple[Candidate, ...]


class Resolved(NamedTuple):
    """A place, and every country that it covers: several for an area, none if it is unknown."""

    place: Place
    countries: frozenset[str] = frozenset()
    in_doubt: bool = False  # a place abroad with the same name may be meant, as with Birmingham
    possible: frozenset[str] = frozenset()  # the countries that an ambiguous name may mean, if they are all known


class _Group(NamedTuple):
    """Neighbouring names that make one place, and the ways to read them together."""

    mentions: list[Mention]
    chains: list[Chain]


def resolve_place(text: str) -> Place:
    """Return the one place that the text names.

    The result has no country if the text names no place, an area, several places, or has other words as well.
    """
    found = resolve_entry(text) if len(text) <= MAX_ENTRY_LENGTH else ()
    if len(found) != 1 or ("," not in text and not all(mention.candidates for mention in find_mentions(text))):
        return Place(text)
    return Place(text, found[0].place.country, found[0].place.region, found[0].place.city)


@lru_cache(maxsize=8192)
def resolve_entry(text: str, stated: frozenset[str] = frozenset()) -> tuple[Resolved, ...]:
    """Return the places in one entry of a location list. `stated` are the source's countries for the first."""
    text_of_places = EXCEPTION.sub(lambda exception: " " * len(exception[0]), text)
    mentions = find_mentions(_NOT_A_CODE.sub(lambda word: " " * len(word[0]), text_of_places))
    for mention in mentions:
        if mention.key == "ca" and _CALIFORNIAN_ZIP.match(text, mention.end):
            mention.candidates = [candidate for candidate in mention.candidates if candidate.country == "US"]
    found: list[Resolved] = []
    for clause in _clauses(mentions, text):
        if _is_list_of_countries(clause):
            for mention in clause:
                mention.candidates = [candidate for candidate in mention.candidates if candidate.kind == "country"]
        _prefer_final_country_code(clause, text)
        _add_small_towns(clause, text)
        for group, town in _with_towns(_groups(clause), text):
            found.append(_decide(group, town, text, frozenset() if found else stated))
    if len(found) == 1:
        place = found[0].place
        return (found[0]._replace(place=Place(text, place.country, place.region, place.city)),)
    return tuple(found)


def _clauses(mentions: list[Mention], text: str) -> list[list[Mention]]:
    """Split the mentions at words and signs that separate alternatives, such as "or" and "/"."""
    clauses = [mentions[:1]] if mentions else []
    for before, mention in pairwise(mentions):
        if _ALTERNATIVE.search(text, before.end, mention.start):
            clauses.append([])
        clauses[-1].append(mention)
    return clauses


def _is_list_of_countries(clause: list[Mention]) -> bool:
    """Return whether every name is a country, as in "UK, DE, FR", where "DE" is not Delaware.

    "US, CA" is taken as two countries, which still includes California.
    """
    codes = [
        candidate.country
        for mention in clause
        for candidate in mention.candidates
        if candidate.kind == "country" and candidate.weight >= (STATE if mention.is_code else COUNTRY)
    ]
    return len(codes) == len(clause) > 1 and (len(codes) > 2 or "US" not in codes or codes == ["US", "CA"])


def _prefer_final_country_code(clause: list[Mention], text: str) -> None:
    """Read the code in "San Pedro de Atacama, CL" as the country, if that country has such a town."""
    if len(clause) < 2 or not (code := clause[-1]).is_code or code.is_state_or_country:
        return
    name = text[clause[0].start : code.start].partition(",")[0]
    for country in (candidate for candidate in code.candidates if candidate.kind == "country"):
        is_known = any(candidate.country == country.country for candidate in clause[0].candidates) and len(clause) == 2
        if "," in text[: code.start] and not is_known and (towns := gazetteer.town(fold(name), country.country)):
            clause[:-1] = [Mention(clause[0].start, clause[0].start + len(name), fold(name), towns)]
            code.candidates = [country._replace(weight=COUNTRY)]


def _add_small_towns(clause: list[Mention], text: str) -> None:
    """Add small towns to the meanings of a name that is followed by a state, or joined to one: "US-MO-Parkville".

    Only they can tell "Berlin, NH" from "Amsterdam, NH", or "Lewes, DE" from "Laatzen, DE", and that
    "Pittsford, New York" is not in the city.
    """
    state_first = [(b, a) for a, b in pairwise(clause) if text[a.end : b.start].strip() in ("-", ">") and a.is_code]
    for name, after in (*pairwise(clause), *state_first):
        states = [c for c in after.candidates if c.kind == "region" and c.weight == STATE]
        if (
            name.is_code
            or not states
            or any(_are_compatible(a, b) for a in name.candidates for b in after.candidates if b.weight)
        ):
            continue
        rivals = [c for c in after.candidates if c.kind != "region"]
        if name.candidates or rivals:
            larger = states + [c for c in rivals if c.kind == "country"]
            towns = [t for c in larger for t in gazetteer.town(name.key, c.country) if _are_compatible(t, c)]
            name.candidates = name.candidates + towns


def _are_compatible(a: Candidate, b: Candidate) -> bool:
    """Return whether two candidates can be parts of one address."""
    if a.country != b.country or (a.kind == b.kind and a.name != b.name):
        return False
    return not (a.state and b.state) or a.state == b.state


def _groups(clause: list[Mention]) -> list[_Group]:
    """Group neighbouring names that can form one address, such as a city, its state and its country."""
    groups: list[_Group] = []
    for mention in clause:
        if groups and not _ends_an_address(groups, mention) and (chains := _extended(groups[-1], mention)):
            groups[-1] = _Group([*groups[-1].mentions, mention], chains)
        elif len(groups) > 1 and _is_district(groups[-1], mention) and (chains := _extended(groups[-2], mention)):
            groups[-2:] = [_Group([*groups[-2].mentions, mention], chains)]
        elif not groups or mention.key != groups[-1].mentions[-1].key:
            groups.append(_Group([mention], [(candidate,) for candidate in mention.candidates]))
    return groups


def _ends_an_address(groups: list[_Group], mention: Mention) -> bool:
    """Return whether the last group is a code that completes the town before it.

    In "West Point, PA, San Francisco", the code belongs to the town, although Panama has a San Francisco.
    """
    last = groups[-1].mentions
    is_code_after_town = len(groups) > 1 and len(last) == 1 and last[0].is_code and _is_obscure(groups[-2])
    return is_code_after_town and not mention.is_state_or_country


def _is_district(between: _Group, after: Mention) -> bool:
    """Return whether a minor name before a country may be a region that ISO 3166 spells differently.

    An example is "Athens, Attica, Greece".
    """
    is_country = any(candidate.kind == "country" and candidate.weight == COUNTRY for candidate in after.candidates)
    return is_country and len(between.mentions) == 1 and between.mentions[0].weight < _LARGE_CITY


def _extended(group: _Group, mention: Mention) -> list[Chain]:
    """Return the ways to read the group and the next name as one address."""
    last = group.mentions[-1]
    if _are_two_cities(last, mention):
        return []
    # A repeated name is the obvious place twice, not a far-off city in its province: "Florida, Florida".
    min_weight = mention.weight // _CLEAR_LEAD if mention.key == last.key else 0
    return [
        (*chain, candidate)
        for chain in group.chains
        for candidate in mention.candidates
        if all(_are_compatible(candidate, other) and candidate.kind != other.kind for other in chain)
        and _weight((*chain, candidate)) >= min_weight
    ]


def _are_two_cities(first: Mention, second: Mention) -> bool:
    """Return whether two names are large cities in different countries, as in "Amsterdam, New York"."""
    a, b = (max(m.candidates, key=lambda candidate: candidate.weight, default=None) for m in (first, second))
    if not a or not b or a.name == b.name or second.is_code:
        return False
    return a.kind == b.kind == "city" and a.country != b.country and min(a.weight, b.weight) >= _METROPOLIS


def _with_towns(groups: list[_Group], text: str) -> Iterator[tuple[_Group, Mention | None]]:
    """Yield each group with the unknown words that belong to it, such as a village, a site or a firm's name."""
    last: _Group | None = None
    obscure: list[Mention] = []
    for group, after in zip(groups, [*groups[1:], None], strict=False):
        if _is_obscure(group) or (after and _is_namesake(group, after, text)):
            obscure += group.mentions
            continue
        is_contained = bool(obscure) and _can_contain(group)
        if obscure and not is_contained and not (last and _can_contain(last)):
            yield _unknown(obscure), None
        yield group, _town(obscure, text) if is_contained else None
        last, obscure = group, []
    if obscure and not (last and _can_contain(last)):
        yield _unknown(obscure), None


def _is_obscure(group: _Group) -> bool:
    """Return whether the group is one name that is too obscure to count as a place by itself."""
    min_weight = _LARGE_CITY if group.mentions[0].in_phrase else _MIN_WEIGHT
    return len(group.mentions) == 1 and group.mentions[0].weight < min_weight


def _is_namesake(group: _Group, after: _Group, text: str) -> bool:
    """Return whether this is a village of the next state, named like a place elsewhere: "North Wales, PA"."""
    name, following = group.mentions[0], after.mentions[0]
    if len(group.mentions) > 1 or name.is_code or name.weight == COUNTRY:
        return False
    if _is_obscure(after) and not text[name.end : following.start].strip():
        return name.weight < _METROPOLIS
    if not following.is_state_or_country or following.weight == COUNTRY:
        return following.is_state_or_country and name.weight < _SMALL_CITY
    return name.in_phrase or name.weight < _METROPOLIS


def _can_contain(place: _Group) -> bool:
    """Return whether the place is large or specific enough for unknown words beside it to be a part of it."""
    first = place.mentions[0]
    return len(place.mentions) > 1 or first.is_state_or_country or first.in_phrase or first.is_code


def _unknown(obscure: list[Mention]) -> _Group:
    return _Group(obscure, [])


def _town(obscure: list[Mention], text: str) -> Mention:
    """Return the unknown words since the last comma as one mention."""
    start = next(m.start for m in obscure if not re.search("[,(]| - ", text[m.end : obscure[-1].start]))
    if compass := COMPASS.search(text, 0, start):
        start = compass.start()
    return Mention(start, obscure[-1].end, "", [], is_code=obscure[-1].is_code)


def _weight(chain: Chain) -> int:
    return sum(candidate.weight for candidate in chain)


def _decide(group: _Group, town: Mention | None, text: str, stated: frozenset[str]) -> Resolved:
    """Choose the likeliest place for a group of names, or leave it unknown if no country clearly leads."""
    words = text[(town or group.mentions[0]).start : group.mentions[-1].end]
    chains = [chain for chain in group.chains if chain[0].country in stated]
    if not chains:
        chains = _clear_leader(group, after_town=town is not None)
    if not chains:
        is_city = group.chains and all(chain[0].kind == "city" for chain in group.chains)
        return Resolved(Place(words, city=group.chains[0][0].name if is_city else None), possible=_possible(group))
    best = max(chains, key=lambda chain: (_names_a_metropolis(chain), _weight(chain)))
    if best[0].kind == "area":
        members = areas()[best[0].name]
        return Resolved(Place(words, min(members) if len(members) == 1 else None), members)
    country, parts = best[0].country, {candidate.kind: candidate for candidate in best}
    region = parts["region"].name if "region" in parts else None
    city = parts["city"].name if "city" in parts else None
    if (
        city
        and not region
        and len({c.state for chain in chains for c in chain if _is_rival_city(c, parts["city"])}) == 1
    ):
        region = gazetteer.state_name(country, parts["city"].state)
    if town and not town.is_code and not city and "," in text[town.end : group.mentions[0].start]:
        city = text[town.start : town.end]
    abroad = _namesake_countries(group, best) if list(parts) == ["city"] and country not in stated else set()
    possible = _possible(group)
    return Resolved(
        Place(words, country, region, city), frozenset([country]), bool(abroad), possible and possible | abroad
    )


def _possible(group: _Group) -> frozenset[str]:
    """Return every country that has a place of this name. A name that only small places bear may be anywhere."""
    if not any(_weight(chain) >= _SMALL_CITY for chain in group.chains):
        return frozenset()
    candidates = [
        *(chain[0] for chain in group.chains),
        *(c for c in group.mentions[-1].candidates if c.weight >= STATE),
    ]
    return frozenset(candidate.country for candidate in candidates if candidate.country)


def _namesake_countries(group: _Group, best: Chain) -> set[str]:
    """Return the other countries with a place that a bare city name may well mean.

    A local employer writes "Exeter" for the town in New Hampshire. Only a metropolis outweighs its small namesakes.
    """
    namesakes = [chain[0] for chain in group.chains]
    if _names_a_metropolis(best):
        min_weight = max(_LARGE_CITY, _weight(best) // _SAFE_LEAD)
        namesakes = [place for place in namesakes if place.weight > min_weight]
    else:
        namesakes += gazetteer.town(group.mentions[0].key, "US")  # where most towns are named after others
    return {place.country for place in namesakes if place.weight} - {best[0].country}


def _is_rival_city(candidate: Candidate, city: Candidate) -> bool:
    """Return whether a candidate is a city of about the same weight as `city`, or more."""
    return candidate.kind == "city" and candidate.weight * _CLEAR_LEAD > city.weight


def _names_a_metropolis(chain: Chain) -> bool:
    return any(candidate.kind == "city" and candidate.weight >= _METROPOLIS for candidate in chain)


def _clear_leader(group: _Group, after_town: bool) -> list[Chain]:
    """Return the candidates in the one country that is far likelier than any other, if there is one."""
    chains = group.chains
    if after_town and group.mentions[0].is_code and group.mentions[0].key not in _AMBIGUOUS_CODES:
        chains = [chain for chain in chains if chain[0].country == "US" and chain[0].weight] or chains
    weights: dict[str, int] = {}
    for chain in chains:
        weights[chain[0].country] = max(_weight(chain), weights.get(chain[0].country, 0))
    first, second, *_ = [*sorted(weights.values(), reverse=True), 0, 0]
    last = group.mentions[-1]
    if len(group.mentions) == 2 and last.is_code and last.weight >= STATE and first < _SMALL_CITY:
        return []  # "Villanova, PA" fits the province of Palermo, but is as likely a village in Pennsylvania
    is_metropolis = first >= _METROPOLIS and all(chain[0].kind == "city" for chain in chains)
    if first < max(_MIN_WEIGHT, second * (2 if is_metropolis else _CLEAR_LEAD)):
        return []
    return [chain for chain in chains if weights[chain[0].country] == first]
