"""Chooses between places of one name, by the other places in the sentence."""

import re
from itertools import product

from jobspiders.parsing.places import countries_in, country_name, gazetteer
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.near import Near, find_near
from jobspiders.parsing.wishes.place_names import LIST_GAP, Found, is_city, is_well_known
from jobspiders.parsing.wishes.result import Wishes
from jobspiders.parsing.wishes.text import Sentence

_RIVAL_SHARES = (2, 5)  # how many times smaller a namesake may be. The closer calls are settled first


def choose_namesakes(found: list[Found], sentence: Sentence, wishes: Wishes) -> list[Found]:
    """Move each town to the country of the other places, if it is probably meant to be there.

    A place whose position in that country is not known, such as a county, stands for the whole country.
    """
    found, whole = _with_rival_towns(found), set[str]()
    for number, each in enumerate(found):
        others = _other_countries(each, found)
        if not others or is_well_known(each.name):
            continue
        counties = {place.country for place in gazetteer.by_name(fold(each.name)) if place.kind == "region"}
        stated = None if is_city(each.name) else _country_after(found[number:], sentence)
        if code := stated or min(others & counties, default=None):
            town = find_near(f"{each.name}, {country_name(code)}")
            if town and town.country == code:
                found[number], wishes.place_names[each.name] = each._replace(place=town), town
            elif each.stance != "unwanted":
                found[number] = each._replace(place=code)
                whole.add(code)
                wishes.place_names.pop(each.name, None)
                advice = f"it is read as {country_name(code)}. To narrow that, name a town"
                wishes.not_understood.append(f'"{each.name}": {advice}')
    # Other towns there would narrow the country again.
    return [
        each._replace(place=each.place.country)
        if isinstance(each.place, Near) and each.place.country in whole and each.stance != "unwanted"
        else each
        for each in found
    ]


def _with_rival_towns(found: list[Found]) -> list[Found]:
    """Choose between towns of a similar size: Cambridge is English in "Oxford or Cambridge"."""
    for share, number in product(_RIVAL_SHARES, range(len(found))):
        each = found[number]
        if others := _other_countries(each, found):
            towns = gazetteer.by_name(fold(each.name))
            rivals = [town for town in towns if town.weight * share >= max(one.weight for one in towns)]
            if shared := others & {town.country for town in rivals}:
                found[number] = each._replace(place=find_near(each.name, shared) or each.place)
    return found


def _other_countries(town: Found, found: list[Found]) -> set[str]:
    """Return the countries of the other places, if this one is a town outside them whose country is a guess."""
    if not isinstance(town.place, Near) or town.place.kind != "city":
        return set()
    others = {code for other in found if other is not town for code in _countries_of(other.place)}
    is_guess = fold(town.place.name.partition(",")[0]).endswith(fold(town.name))
    return others if is_guess and town.place.country not in others else set()


def _country_after(found: list[Found], sentence: Sentence) -> str | None:
    """Return the country that completes the first place's address, as in "Tuscany, Italy", and starts no list."""
    if len(found) < 2 or isinstance(found[1].place, Near) or len(codes := countries_in(found[1].place)) != 1:
        return None
    town, country = found[:2]
    is_next = re.fullmatch(r",? \(?|,", sentence.folded[town.end : country.start])
    is_list = len(found) > 2 and LIST_GAP.fullmatch(sentence.folded, country.end, found[2].start)
    return min(codes) if is_next and not is_list and country.stance == town.stance and not country.is_home else None


def _countries_of(place: Near | str) -> frozenset[str]:
    return frozenset([place.country]) if isinstance(place, Near) else countries_in(place)
