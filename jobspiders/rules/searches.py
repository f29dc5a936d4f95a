"""Works out from a profile what to ask a job site for: the words in each language, and the areas."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import ceil
from typing import TYPE_CHECKING

from jobspiders.config.profile import Prefilter

if TYPE_CHECKING:
    from jobspiders.rules.roles import RoleMatcher

LANGUAGES = ("en", "de", "fr", "es")
TECH_FAMILIES = frozenset({"software", "data", "it", "product", "design"})


@dataclass(frozen=True)
class Area:
    """A town with the distance around it, a state, or a whole country. With no country, it is the whole world."""

    country: str = ""
    place: str = ""  # the name of the town or state
    radius_km: int = 0  # 0 for a state or country
    states: tuple[str, ...] = ()  # those that it reaches into, such as "FR-ARA"
    address: str = ""  # the place with its state, where that is usual, as in "Portland, OR"
    country_name: str = ""


@dataclass(frozen=True)
class SearchTerms:
    """All that a job site may learn of a profile, and what decides which sites suit it."""

    words: dict[str, list[str]] = field(default_factory=dict)  # by language; "" has them as the user wrote them
    areas: tuple[Area, ...] = ()
    families: tuple[str, ...] = ()  # the trades of the roles, such as "health"
    remote_only: bool = False

    def words_in(self, *languages: str) -> list[str]:
        """Return the roles as the user wrote them, and then their usual names in these languages."""
        found: dict[str, str] = {}
        for words in (each for language in ("", *languages) for each in self.words.get(language, ())):
            found.setdefault(words.casefold(), words)
        return list(found.values())

    def areas_in(self, countries: Iterable[str]) -> list[Area]:
        return [area for area in self.areas if area.country in countries]


def search_terms(wanted: Prefilter, roles: "RoleMatcher") -> SearchTerms:
    """Return the search terms of a profile. One without roles is searched for by its `include_titles`."""
    words = {language: roles.search_words((language,), synonyms=1) for language in LANGUAGES}
    words[""] = roles.search_words() or list(wanted.include_titles)
    families = {occupation.family for role in roles.roles for occupation in role.occupations}
    remote_only = wanted.remote in ("only", "true")
    return SearchTerms(words, _areas(wanted, remote_only), tuple(sorted(families)), remote_only)


def _areas(wanted: Prefilter, remote_only: bool) -> tuple[Area, ...]:
    # The places are slow to import, and a run with an unchanged profile does not need them.
    from jobspiders.parsing.places.coordinates import distance_km
    from jobspiders.parsing.places.countries import countries_in, country_name
    from jobspiders.parsing.places.gazetteer import towns_of_country
    from jobspiders.parsing.places.near import find_near, join_addresses, parse_radius
    from jobspiders.rules.places.commute import Commute

    countries = {code for name in wanted.countries for code in countries_in(name)}
    areas = []
    for near in filter(None, (find_near(name, countries) for name in join_addresses(wanted.near))):
        if remote_only:  # the place is where the user lives, and the employer may be anywhere in that country
            areas.append(Area(near.country))
            continue
        commute = Commute(near, parse_radius(wanted.radius, near.country))
        radius_km = 0 if near.kind == "state" else ceil(commute.max_km + commute.margin_km)
        states = tuple(sorted(filter(None, commute.states)))
        place = near.name.partition(",")[0]
        if near.kind == "metro":  # a site knows towns, and not "the Ruhr"
            place = min(towns_of_country(near.country), key=lambda town: distance_km(town.point, near.point)).name
        areas.append(Area(near.country, place, radius_km, states, near.name if near.kind == "city" else place))
    named = (replace(area, country_name=country_name(area.country)) for area in areas or map(Area, sorted(countries)))
    return tuple(dict.fromkeys(named)) or (Area(),)
