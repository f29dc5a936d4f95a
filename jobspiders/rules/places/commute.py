"""Compare one place of a posting with the area in which the user would travel to work."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from jobspiders.items import Place
from jobspiders.parsing.places import gazetteer
from jobspiders.parsing.places.coordinates import CLEAR_LEAD, distance_km, point_of, town_of, towns_named
from jobspiders.parsing.places.gazetteer import Candidate, Point
from jobspiders.parsing.places.institutions import towns_in_name
from jobspiders.parsing.places.labels import Label, read_label
from jobspiders.parsing.places.mentions import FILLER
from jobspiders.parsing.places.metros import METRO_RADIUS_KM, means_area, named_metro
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.near import Near, Radius
from jobspiders.parsing.places.states import state_code, state_label
from jobspiders.patterns import lazy_compile
from jobspiders.rules.checks import Check

KEY = "near"
MARGIN_KM = 8  # distances are between town centres, and a workplace may be this much nearer
SAME_TOWN_KM = 4
UNLIKELY = 0.1
_MIN_CERTAIN_WEIGHT = 400_000  # a lesser town's name, standing alone, may as well be a district's or a site's
_MIN_NAMESAKE_SHARE = 0.03  # of the weight of all towns of one name, for one in the user's country to count
_METROPOLIS_WEIGHT = 3_000_000  # such a city's name means the city, whatever stands beside it
_MAX_WORDS = 20
_SITE = lazy_compile(
    r"\b(?:hospital|medical|health\w*|clinic|klinik\w*|cent(?:er|re)|campus|school|college|university|mall|store|plant"
    r"|methodist|memorial|regional|county)\b",
    re.I,
)


class Finding(NamedTuple):
    """The check of one place. If it `is_vague`, the employer's other jobs can make it more or less likely."""

    check: Check
    is_vague: bool = False


class Commute:
    """The area around one of the user's places."""

    def __init__(self, near: Near, radius: Radius | None, *, is_only_one: bool = True) -> None:
        self.near, self.radius = near, radius or near.default_radius
        self.max_km = max(self.radius.km, near.extent_km)
        # A user who set no radius has not ruled out a longer way.
        self.is_default = radius is None
        self.margin_km = self.radius.km / 2 if self.is_default else MARGIN_KM
        self.from_where = "away" if is_only_one and near.kind == "city" else f"from {near.name}"

    @cached_property
    def states(self) -> frozenset[str]:
        """The states that the area reaches into."""
        if self.near.kind == "state":
            return frozenset([self.near.state])
        towns = gazetteer.towns_of_country(self.near.country)
        reached = (town.iso_state for town in towns if self.contains(town.iso_state, town.point))
        return frozenset([self.near.state, *reached])

    def compare(self, place: Place) -> Finding:
        """Return whether a place lies in the area."""
        metro = named_metro(place.text)
        if metro and place.country in (None, metro.state[:2]) and self.near.kind != "state":
            return Finding(self._check_area(metro.name, metro.centre, metro.radius_km))
        point, label = point_of(place), read_label(place)
        if label.is_bare and (finding := self._among_namesakes(place, label)):
            return finding
        if not point:
            return self._named_after_town(place) or self._without_town(place)
        if means_area(place.text) and self.near.kind != "state":
            return Finding(self._check_area(f"the {place.city} area", point, METRO_RADIUS_KM))
        check = self._check_town(place.city or place.text, point, lambda: _state_of(place))
        if check.result == "not_met" and label.is_bare:
            if not self.states.isdisjoint(label.states):  # "New York" and "Washington"
                return _vague(f'"{place.text}" may mean the state', 0.2)
            town = town_of(place)
            is_minor = not town or town.weight < (_METROPOLIS_WEIGHT if label.has_other_words else _MIN_CERTAIN_WEIGHT)
            if place.country == self.near.country and (is_minor or _SITE.search(place.text)):
                return self._named_after_town(place) or _vague("town not clear", UNLIKELY)
        return Finding(check)

    def by_employer_name(self, name: str) -> Finding | None:
        """Return the finding for an employer that bears the name of a town in the area, as "Plano ISD" does."""
        guesses = []
        for towns in towns_in_name(name, self.near.country):
            if inside := [town for town in towns if self.contains(town.iso_state, town.point)]:
                share = sum(town.weight for town in inside) / sum(town.weight for town in towns)
                guesses.append((share, max(inside, key=lambda town: town.weight)))
        if not guesses:
            return None
        share, town = max(guesses)
        if re.search(r"\bcounty\b", name, re.I):  # a county often lies far from the town of its name
            share /= 3
        check = self._perhaps_in(town, 0.4 + 0.45 * share).check
        return _vague(f"{check.words}, going by the employer's name", check.strength)

    def contains(self, state: str, point: Point) -> bool:
        """Return whether a known town, in a state such as "US-TX", lies in the area."""
        if self.near.kind == "state":
            return state == self.near.state
        return distance_km(self.near.point, point) <= self.max_km

    def _check_town(self, name: str, point: Point, state: Callable[[], str]) -> Check:
        if self.near.kind == "state":
            is_inside = state() == self.near.state
            where = f"in {name}, {state_label(self.near.state)}" if is_inside else f"not in {self.near.name}"
            return Check(KEY, "met" if is_inside else "not_met", where, float(is_inside))
        km = distance_km(self.near.point, point)
        words = f"{self.radius.in_words(km)} {self.from_where}"
        if km <= self.max_km:
            is_here = km < SAME_TOWN_KM or (self.near.kind == "metro" and km <= self.near.extent_km)
            return Check(KEY, "met", f"in {name}" if is_here else words, 1 - 0.15 * km / self.max_km)
        if km <= self.max_km + self.margin_km:
            if self.is_default:
                return Check(
                    KEY, "unknown", f"{words}, a long commute", 0.7 - 0.4 * (km - self.max_km) / self.margin_km
                )
            return Check(KEY, "unknown", f"{words}, just outside your radius", 0.4)
        return Check(KEY, "not_met", words, 0)

    def _check_area(self, name: str, centre: Point, radius_km: float) -> Check:
        km = distance_km(self.near.point, centre)
        if km <= self.max_km and radius_km <= 2 * self.max_km:
            return Check(KEY, "met", f"in {name}", 0.9)
        if km <= self.max_km + radius_km:
            return Check(KEY, "unknown", f"somewhere in {name}", 0.65 if km <= radius_km else 0.35)
        return Check(KEY, "not_met", f"{self.radius.in_words(km)} {self.from_where}", 0)

    def _among_namesakes(self, place: Place, label: Label) -> Finding | None:
        """Return the finding for a name without a state, if a town of that name in the area is not the only one."""
        if label.has_country and place.country != self.near.country:
            return None
        towns = {*towns_named(place, self.near.country), *label.cities}
        inside = [town for town in towns if self.contains(town.iso_state, town.point)]
        if not inside:
            return None
        share = sum(town.weight for town in inside) / sum(town.weight for town in towns)
        if share < _MIN_NAMESAKE_SHARE and place.country not in (None, self.near.country):
            return None
        best = max(inside, key=lambda town: town.weight)
        is_clear = all(town.weight * CLEAR_LEAD <= best.weight for town in towns.difference(inside))
        is_guess = label.has_other_words and len(towns) > len(inside) and best.weight < _METROPOLIS_WEIGHT
        if is_clear and not is_guess and (place.country or place.city):
            return Finding(self._check_town(best.name, best.point, lambda: best.iso_state))
        return self._perhaps_in(best, UNLIKELY + 0.7 * share)

    def _named_after_town(self, place: Place) -> Finding | None:
        """Return the finding for a site that bears the name of a town in the area, as "Euclid Hospital" does."""
        if place.region or place.country not in (None, self.near.country) or not _SITE.search(place.text):
            return None
        words = fold(_SITE.sub("", place.text)).split()[:_MAX_WORDS]
        names = (" ".join(words[start : start + size]) for size in (3, 2, 1) for start in range(len(words) - size + 1))
        towns = (town for name in names if name not in FILLER for town in gazetteer.town(name, self.near.country))
        town = next((each for each in towns if self.contains(each.iso_state, each.point)), None)
        return self._perhaps_in(town, 0.6) if town else None

    def _perhaps_in(self, town: Candidate, likelihood: float) -> Finding:
        km = distance_km(self.near.point, town.point)
        is_measured = self.near.kind != "state" and km >= SAME_TOWN_KM
        where = f"{self.radius.in_words(km)} {self.from_where}" if is_measured else state_label(town.iso_state)
        return _vague(f"may be in {town.name}, {where}".removesuffix(", "), likelihood)

    def _without_town(self, place: Place) -> Finding:
        if place.country and place.country != self.near.country:
            return Finding(Check(KEY, "not_met", "in another country", 0))
        if state := state_code(place.country, place.region):
            if state not in self.states:
                return Finding(Check(KEY, "not_met", f"in {state_label(state)}", 0))
            if self.near.kind == "state":
                return Finding(Check(KEY, "met", f"in {state_label(state)}"))
            return _vague(f"somewhere in {place.region}", 0.4 if state == self.near.state else 0.3)
        if place.city or towns_named(place, self.near.country):  # every known town of this name is elsewhere
            return _vague("town not clear", UNLIKELY)
        return _vague("town not stated" if place.country else "town not clear", 0.3)


def _state_of(place: Place) -> str:
    town = town_of(place)
    return town.iso_state if town else state_code(place.country, place.region)


def _vague(words: str, likelihood: float) -> Finding:
    return Finding(Check(KEY, "unknown", words, likelihood), is_vague=True)
