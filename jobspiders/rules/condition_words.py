"""Puts a profile's conditions into plain words, for the user to check."""

from collections.abc import Iterable

from jobspiders.config.profile import Prefilter
from jobspiders.formatting import count
from jobspiders.items import Pay
from jobspiders.parsing.pay.money import format_pay
from jobspiders.parsing.places import countries_in, country_name, find_near
from jobspiders.parsing.places.near import join_addresses

_WORKPLACES = {
    "only": "remote only",
    "true": "remote only",
    "or_hybrid": "remote or hybrid",
    "maybe": "on site or hybrid; remote jobs are only maybes",
    "never": "on site or hybrid, not remote",
    "false": "on site or hybrid, not remote",
}
_LEVELS = {"intern": "internship", "junior": "entry level", "mid": "mid-level"}


def describe_conditions(wanted: Prefilter) -> list[tuple[str, str]]:
    """Return a label and a description for each condition that is set. The role and the place are always described."""
    ruled_out = [
        *wanted.exclude_roles,
        *(f'"{words}" in the title' for words in wanted.exclude_titles),
        *(f'"{words}" in the text' for words in wanted.exclude_words),
        *wanted.exclude_companies,
        *["agencies"] * wanted.exclude_agencies,
        *["jobs that need a clearance"] * wanted.exclude_clearance,
        *["jobs that need a citizenship"] * wanted.exclude_citizenship,
    ]
    titles = [*wanted.roles, *(f'"{words}" in the title' for words in wanted.include_titles)]
    years, pay = wanted.years_of_experience, Pay(wanted.min_pay, None, wanted.currency.upper(), "year")
    lines = {
        "Role": _either(titles) or "any",
        "Level": _either(_LEVELS.get(level, level) for level in wanted.seniority),
        "Place": _places(wanted) or _countries(wanted) or "anywhere",
        "Country": _countries(wanted) if wanted.near else "",
        "Workplace": _WORKPLACES.get(wanted.remote, "there, or remote and open to that place" if wanted.near else ""),
        "Type": _either(kind.replace("_", "-") for kind in wanted.employment_types),
        "Season": _either(wanted.seasons),
        "Pay": format_pay(pay),
        "Posted": f"in the last {wanted.max_age_days} days" if wanted.max_age_days else "",
        "Experience": "" if years is None else count(years, "year"),
        "Degree": wanted.degree or "",
        "Graduation": str(wanted.graduation_year or ""),
        "Languages": ", ".join(wanted.languages),
        "Visa": "needs sponsorship" if wanted.needs_sponsorship else "",
        "Text has": _either(f'"{words}"' for words in wanted.require_words),
        "Ruled out": ", ".join(ruled_out),
    }
    return [(label, words) for label, words in lines.items() if words]


def _places(wanted: Prefilter) -> str:
    countries = {code for name in wanted.countries for code in countries_in(name)}
    described = []
    for name in join_addresses(wanted.near):
        place = find_near(name, countries)
        if not place or place.kind == "state":
            described.append(f"in {place.name if place else name}")
        else:
            radius = place.radius(wanted.radius)
            described.append(f"within {radius.in_words()} of {place.name}")
    return " or ".join(described)


def _countries(wanted: Prefilter) -> str:
    return _either(map(country_name, wanted.countries))


def _either(choices: Iterable[str]) -> str:
    *others, last = [*choices] or [""]
    return f"{', '.join(others)} or {last}" if others else last
