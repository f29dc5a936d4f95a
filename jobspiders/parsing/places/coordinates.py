"""Find the town that a place means, and measure the distance between two points."""

import re
from dataclasses import replace
from functools import lru_cache
from math import asin, cos, radians, sin, sqrt

from jobspiders.items import Place
from jobspiders.parsing.places import gazetteer
from jobspiders.parsing.places.gazetteer import Candidate, Point
from jobspiders.parsing.places.mentions import FILLER
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.states import state_code
from jobspiders.patterns import lazy_compile

KM_PER_MILE = 1.609344
_EARTH_RADIUS_KM = 6371
CLEAR_LEAD = 3  # how many times the weight of its largest namesake a town needs
_SAME_TOWN_KM = 25  # Kansas City lies in two states, and is one place to commute to
_MAX_PARTS = 12
_PART_END = lazy_compile(r"[,;:|/()\[\]>–—_]| - |\d+|(?<=\b[A-Z]{2})-|(?<=\bUSA)-|-(?=[A-Z]{2}\b)")


def distance_km(a: Point, b: Point) -> float:
    """Return the distance between two points in a straight line."""
    north, east = radians(b[0] - a[0]), radians(b[1] - a[1])
    haversine = sin(north / 2) ** 2 + cos(radians(a[0])) * cos(radians(b[0])) * sin(east / 2) ** 2
    return 2 * _EARTH_RADIUS_KM * asin(min(1, sqrt(haversine)))


def point_of(place: Place) -> Point | None:
    """Return a place's latitude and longitude. They are looked up if the place was stored without them."""
    if place.latitude is not None and place.longitude is not None:
        return place.latitude, place.longitude
    town = town_of(place)
    return town.point if town else None


def with_coordinates(place: Place) -> Place:
    """Return the place with the coordinates of its town's centre, or unchanged if it names no one town."""
    town = town_of(place)
    if not town:
        return place
    latitude, longitude = town.point
    return replace(place, city=place.city or town.name, latitude=round(latitude, 3), longitude=round(longitude, 3))


@lru_cache(maxsize=8192)
def town_of(place: Place) -> Candidate | None:
    """Return the one town that a place means, or None if it names none, or several are about as likely."""
    if not place.country:
        return None
    state = state_code(place.country, place.region)
    cities = gazetteer.by_name(fold(place.city)) if place.city else []
    # The small towns of a country are slow to load, so they are the second choice.
    towns = _in_state([city for city in cities if city.kind == "city" and city.country == place.country], state)
    if not towns and (place.city or place.region or "," in place.text):
        towns = _in_state(towns_named(place, place.country), state)
    if not towns:
        return None
    if state:  # St. Charles, Illinois was once called Charleston
        towns = [town for town in towns if town.name == place.city] or towns
    best = max(towns, key=lambda town: town.weight)
    rivals = (town for town in towns if town.weight * CLEAR_LEAD > best.weight)
    return best if all(distance_km(best.point, town.point) < _SAME_TOWN_KM for town in rivals) else None


def towns_named(place: Place, country: str) -> list[Candidate]:
    """Return the towns of one country that bear the name of the place's city, or of a part of its label."""
    region = fold(place.region or "")
    parts = (_town_name(part, region) for part in _PART_END.split(place.text)[:_MAX_PARTS])
    for name in filter(None, (fold(place.city or ""), *parts)):
        if towns := gazetteer.town_by_any_spelling(name, country):
            return towns
    return []


def _town_name(part: str, region: str) -> str:
    """Return a part of a label without its state, or "" if it cannot be a town's name."""
    name = fold(re.sub(r"^\W*(?:[A-Z]{2}|USA) (?=\w)| [A-Z]{2}\W*$", "", part)).removesuffix(f" {region}")
    name = re.sub(r" (?:office|hq|campus|area|hybrid|onsite|on site)$", "", name)
    is_larger = any(each.kind != "city" and each.weight >= gazetteer.STATE for each in gazetteer.by_name(name))
    return "" if len(name) < 3 or name == region or is_larger or FILLER.issuperset(name.split()) else name


def _in_state(towns: list[Candidate], state: str) -> list[Candidate]:
    return [town for town in towns if not state or town.iso_state == state]
