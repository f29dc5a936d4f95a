"""Chooses between places of one name. Where the sentence does not decide, every likely one is kept."""

import re
from collections.abc import Iterator

from jobspiders.parsing.places import countries_in, country_name
from jobspiders.parsing.places.city_builder import MIN_CITY_POPULATION
from jobspiders.parsing.places.coordinates import CLEAR_LEAD, distance_km
from jobspiders.parsing.places.gazetteer import is_large_market
from jobspiders.parsing.places.near import Near, find_near
from jobspiders.parsing.wishes.evidence import Evidence
from jobspiders.parsing.wishes.found import Found
from jobspiders.parsing.wishes.place_names import LIST_GAP, is_city
from jobspiders.parsing.wishes.readings import Reading
from jobspiders.parsing.wishes.result import Wishes, name_of
from jobspiders.parsing.wishes.text import Sentence

_MAX_READINGS = 4
_SAME_TOWN_KM = 15
# Without evidence, a city of this size is kept even beside a much larger one: Birmingham, Alabama.
_LARGE_CITY, _LARGE_CITY_LEAD = 150_000, 7
# People would move between cities of this size, so "Vancouver or Portland" may mean the Vancouver in Canada.
_MAJOR_CITY = 600_000


def choose_namesakes(found: list[Found], sentence: Sentence, evidence: Evidence, wishes: Wishes) -> list[Found]:
    """Return the places with each bare name replaced by its likely readings."""
    readings = {each: options for number, each in enumerate(found) if (options := _readings(found[number:], sentence))}
    places = {each: [each.place] for each in found if each not in readings}

    def likely(each: Found) -> list[Reading]:
        others = {place for other, its_places in places.items() if other != each for place in its_places}
        return _likely(readings[each], others, evidence)

    # The clearest names come first, and are evidence for the others: "London" for "Durham or London".
    for each in sorted(readings, key=lambda each: -_lead(readings[each], evidence)):
        places[each] = [reading.place for reading in likely(each)]
    chosen = []
    for each in found:
        if each not in readings:
            chosen.append(each)
        elif each.stance != "unwanted":
            kept = likely(each)
            noted = each._replace(readings=tuple(kept), doubts=tuple(_doubts(each.name, kept)))
            chosen += [noted._replace(place=one.place, is_widened=one.is_widened) for one in kept]
            chosen += [noted._replace(place=one.county_town) for one in kept if one.county_town]
            wishes.place_names |= {each.name: kept[0].place} if isinstance(kept[0].place, Near) else {}
        elif not (best := likely(each)[0]).is_widened:
            chosen.append(each._replace(place=best.place))
        else:  # ruling out all of England would be more than "not in Kent" says
            wishes.not_understood.append(f'"{each.name}": a county cannot be ruled out')
    return chosen


def _readings(found: list[Found], sentence: Sentence) -> list[Reading]:
    """Return what the first place's name may mean, or nothing if it leaves no doubt."""
    first = found[0]
    if not (readings := list(first.readings)):
        return []
    if not is_city(first.name) and (code := _country_after(found, sentence)):
        town = find_near(f"{first.name}, {country_name(code)}")
        fallback = Reading(town, 1) if town and town.country == code else Reading(code, 1, is_widened=True)
        return [each for each in readings if each.country == code] or [fallback]
    # A region that widens to a whole country is too costly a guess beside a place where many jobs are.
    exact = [each for each in readings if isinstance(each.place, Near)]
    is_known = any(is_large_market(each.country) and each.population >= MIN_CITY_POPULATION for each in exact)
    return exact if is_known else readings


def _likely(readings: list[Reading], others: set[Near | str], evidence: Evidence) -> list[Reading]:
    """Return the likeliest reading, and then those that are too likely to be left out."""
    weights = {each: evidence.likelihood(each, others) for each in readings}
    best, *rest = sorted(readings, key=lambda each: -weights[each])
    kept = {name_of(best.place): best}
    best_alone = max(readings, key=lambda each: evidence.likelihood(each, []))
    for each in (each for each in rest if not _covers(best.place, each.place)):
        is_open = evidence.support(each, others) >= evidence.support(best, others)
        is_large = min(each.population, weights[each]) >= _LARGE_CITY
        # A county's population is only a guess, so it is no reason to leave out a city.
        is_beside_county = best.is_widened and min(each.population, weights[each]) >= MIN_CITY_POPULATION
        lead = _LARGE_CITY_LEAD if is_open and is_large else CLEAR_LEAD
        is_major = each == best_alone and each.is_city and each.population >= _MAJOR_CITY
        if is_major or (is_open and is_beside_county) or weights[each] * lead > weights[best]:
            kept.setdefault(name_of(each.place), each)
    return list(kept.values())[:_MAX_READINGS]


def _covers(place: Near | str, other: Near | str) -> bool:
    """Return whether a place makes its namesake needless, as Kansas City, Missouri does the one in Kansas."""
    if not (isinstance(place, Near) and isinstance(other, Near)) or other.kind == "state":
        return False
    return (
        place.state == other.state if place.kind == "state" else distance_km(place.point, other.point) < _SAME_TOWN_KM
    )


def _lead(readings: list[Reading], evidence: Evidence) -> float:
    first, second, *_ = sorted([1, *(evidence.likelihood(each, []) for each in readings)], reverse=True)
    return first / second


def _doubts(name: str, kept: list[Reading]) -> Iterator[str]:
    """Yield what the user must be told, if a name is read as more than one place or as a larger one."""
    if len(kept) > 1:
        names = " or ".join("a part of " * each.is_widened + name_of(each.place) for each in kept)
        yield f'"{name}": it may be {names}, so each is kept. To choose, add the state or country'
    if wider := " and ".join(name_of(each.place) for each in kept if each.is_widened):
        yield f'"{name}": the towns in it are not known, so all of {wider} is kept. To narrow that, name a town'


def _country_after(found: list[Found], sentence: Sentence) -> str | None:
    """Return the country that completes the first place's address, as in "Tuscany, Italy", and starts no list."""
    if len(found) < 2 or isinstance(found[1].place, Near) or len(codes := countries_in(found[1].place)) != 1:
        return None
    town, country = found[:2]
    is_next = re.fullmatch(r",? \(?|,", sentence.folded[town.end : country.start])
    is_list = len(found) > 2 and LIST_GAP.fullmatch(sentence.folded, country.end, found[2].start)
    return min(codes) if is_next and not is_list and country.stance == town.stance and not country.is_home else None
