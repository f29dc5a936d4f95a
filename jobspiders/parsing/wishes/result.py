"""What a sentence asks for, and the conditions of a profile that follow from it."""

from dataclasses import dataclass, field
from typing import get_args

from jobspiders.errors import Message
from jobspiders.items import EmploymentType, Pay, Seniority, Workplace
from jobspiders.parsing.pay.money import PERIODS_A_YEAR, format_pay, is_convertible
from jobspiders.parsing.places import countries_in, country_name
from jobspiders.parsing.places.near import Near, Radius

LEVELS: tuple[Seniority, ...] = get_args(Seniority)
EMPLOYMENT_TYPES: tuple[EmploymentType, ...] = get_args(EmploymentType)
WORKPLACES: tuple[Workplace, ...] = get_args(Workplace)

# The fields that the profile has under the same name.
_CONDITIONS = """roles exclude_roles seniority years_of_experience employment_types max_age_days seasons degree
    graduation_year languages exclude_clearance exclude_citizenship needs_sponsorship exclude_companies
    exclude_agencies"""


@dataclass
class Wishes:
    """How a sentence was read. A list holds alternatives, and is empty if the sentence allows anything."""

    text: str = ""  # the sentence, with a semicolon wherever a negation was taken to end
    language: str = "en"  # of the sentence itself
    roles: list[str] = field(default_factory=list)  # in the writer's words
    exclude_roles: list[str] = field(default_factory=list)
    near: list[Near] = field(default_factory=list)
    radius: Radius | None = None
    countries: list[str] = field(default_factory=list)  # codes, or the names of areas such as "EU"
    remote_from: list[str] = field(default_factory=list)  # those of `countries` that are meant for remote work only
    avoided_places: list[Near | str] = field(default_factory=list)
    workplaces: list[Workplace] = field(default_factory=list)
    or_remote: bool = False  # remote work will do instead of the places, as in "Berlin or remote"
    is_workplace_assumed: bool = False  # the sentence gives a distance, and says nothing of remote work
    seniority: list[Seniority] = field(default_factory=list)
    years_of_experience: int | None = None
    employment_types: list[EmploymentType] = field(default_factory=list)
    max_age_days: int | None = None
    seasons: list[str] = field(default_factory=list)
    degree: str | None = None
    graduation_year: int | None = None
    languages: list[str] = field(default_factory=list)
    pay: Pay | None = None  # with a minimum or a maximum
    needs_sponsorship: bool | None = None
    exclude_clearance: bool = False
    exclude_citizenship: bool = False
    exclude_agencies: bool = False
    companies: list[str] = field(default_factory=list)
    exclude_companies: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    skill_words: list[str] = field(default_factory=list)  # the same, as they were typed
    own_words: list[str] = field(default_factory=list)  # the remaining phrases, which may rank but must not filter
    avoided_words: list[str] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)  # each is a phrase in quotes, and the reason
    doubts: list[str] = field(default_factory=list)  # likewise, for what was read more widely than it may be meant
    unsure_countries: list[str] = field(default_factory=list)  # of the places that were kept for one name
    unknown_places: dict[str, str | None] = field(default_factory=dict)  # as typed, with the one that may be meant
    place_names: dict[str, Near] = field(default_factory=dict)  # as typed, with the place that was read

    def conditions(self) -> dict[str, object]:
        """Return the conditions by their keys in the profile. None of them is stricter than the sentence."""
        found: dict[str, object] = {key: getattr(self, key) for key in _CONDITIONS.split()}
        found |= self._place_conditions() | {"remote": self._remote()}
        if self._has_minimum_pay() and (pay := self.pay) and pay.min and pay.period:
            found |= {"min_pay": round(pay.min * PERIODS_A_YEAR[pay.period]), "currency": pay.currency}
        return {key: value for key, value in found.items() if value or (key, value) == ("years_of_experience", 0)}

    def country_codes(self) -> list[str]:
        """Return the countries of the places, and then those that are named, alone or as part of an area."""
        named = (code for name in self.countries for code in sorted(countries_in(name)))
        return [*(place.country for place in self.near), *named]

    def left_out(self) -> list[str]:
        """Return what was understood, but cannot be a condition of a profile, each with the reason."""
        notes = []
        if self.pay and not self._has_minimum_pay():
            reason = "name a major currency, such as USD or EUR" if self.pay.min else "pay has only a minimum"
            notes.append(f"{format_pay(self.pay)}: {reason}")
        if self.near and self._has_other_countries():
            names = " or ".join(place.name for place in self.near)
            notes.append(f"near {names}: beside a whole country, a place counts as its own country")
        notes += [f"not in {name_of(place)}: places cannot be ruled out" for place in self.avoided_places]
        return notes + [
            f"at {name}: " + Message(f"to watch it, run `jobspiders boards add {name}`", "follow it under Employers")
            for name in self.companies
        ]

    def _has_minimum_pay(self) -> bool:
        return bool(self.pay and self.pay.min and self.pay.currency and is_convertible(self.pay.currency))

    def _has_other_countries(self) -> bool:
        """Return whether a country is an alternative to the places, as in "Berlin or Switzerland"."""
        own = {place.country for place in self.near}
        return any(own.isdisjoint(countries_in(name)) for name in self.countries if name not in self.remote_from)

    def _place_conditions(self) -> dict[str, object]:
        # A posting must meet both `near` and `countries`, so the countries have to include those of the places.
        covered = {code for name in self.countries for code in countries_in(name)}
        missing = dict.fromkeys(place.country for place in self.near if covered and place.country not in covered)
        countries = [*self.countries, *missing]
        if not self.near or self._has_other_countries():
            return {"countries": countries}
        near = [place.list_entry for place in self.near]
        return {"near": near, "radius": self.radius and str(self.radius), "countries": countries}

    def _remote(self) -> str | None:
        if self.is_workplace_assumed:
            return "maybe"
        if not self.workplaces or {"remote", "onsite"} <= set(self.workplaces):
            return None
        return "never" if "onsite" in self.workplaces else "or_hybrid" if "hybrid" in self.workplaces else "only"


def name_of(place: Near | str) -> str:
    """Return the name of a place, or of a country from its code."""
    return country_name(place) if isinstance(place, str) else place.name
