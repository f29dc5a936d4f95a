"""Describes each condition as a field of a form, and turns what was typed there into conditions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from jobspiders.config.profile import Prefilter
from jobspiders.config.profile_editing import Conditions
from jobspiders.parsing.places.near import join_addresses
from jobspiders.parsing.text import strip_control_chars


@dataclass(frozen=True)
class Field:
    """How one condition is shown in a form."""

    key: str
    label: str
    kind: Literal["list", "text", "number", "switch", "one", "several"]
    hint: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)  # labels by value


_LEVELS = {"intern": "Internship", "junior": "Entry level", "mid": "Mid-level", "senior": "Senior"}
_LEVELS |= {"staff": "Staff or principal", "manager": "Manager", "director": "Director", "executive": "Executive"}
_TYPES = {"full_time": "Full-time", "part_time": "Part-time", "contract": "Contract"}
_TYPES |= {"temporary": "Temporary", "internship": "Internship"}
_WORKPLACES = {"": "On site or remote", "maybe": "Remote jobs are only maybes", "never": "Not remote"}
_WORKPLACES |= {"or_hybrid": "Remote or hybrid", "only": "Remote only"}
_DEGREES = {"": "Not stated", "none": "No degree", "associate": "Associate", "bachelor": "Bachelor's"}
_DEGREES |= {"master": "Master's", "phd": "Doctorate"}

# By the labels of `describe_conditions`.
GROUPS: dict[str, list[Field]] = {
    "Role": [
        Field("roles", "Roles", "list", "Matched by meaning. Put commas between several."),
        Field("include_titles", "Or these words in the title", "list"),
    ],
    "Level": [Field("seniority", "Level", "several", choices=_LEVELS)],
    "Place": [
        Field("near", "Near", "list", "Towns, metro areas or states: Dallas, TX; Austin"),
        Field("radius", "How far", "text", "Such as 25 miles or 40 km. If empty, a commute."),
    ],
    "Country": [Field("countries", "Countries", "list", "Such as US, Germany or EU.")],
    "Workplace": [Field("remote", "Workplace", "one", choices=_WORKPLACES)],
    "Type": [Field("employment_types", "Type of job", "several", choices=_TYPES)],
    "Pay": [
        Field("min_pay", "Least pay in a year", "number", "Full-time, 30 an hour is about 62,400."),
        Field("currency", "Currency", "text", "Such as USD, EUR or GBP."),
    ],
    "Posted": [Field("max_age_days", "Posted in the last … days", "number")],
    "Season": [Field("seasons", "Season", "list", "For internships, such as Summer.")],
    "Experience": [Field("years_of_experience", "Your years of experience", "number")],
    "Degree": [Field("degree", "Your highest degree", "one", "Or the one that you study for.", _DEGREES)],
    "Graduation": [Field("graduation_year", "Your year of graduation", "number")],
    "Languages": [Field("languages", "Languages that you work in", "list", "Name all of them.")],
    "Visa": [Field("needs_sponsorship", "I need a visa sponsored", "switch")],
    "Text has": [Field("require_words", "The text must have one of", "list")],
    "Ruled out": [
        Field("exclude_roles", "Not these roles", "list"),
        Field("exclude_titles", "Not these words in the title", "list"),
        Field("exclude_words", "Not these words in the text", "list"),
        Field("exclude_companies", "Not these employers", "list"),
        Field("exclude_agencies", "No staffing agencies", "switch"),
        Field("exclude_clearance", "No jobs that need a security clearance", "switch"),
        Field("exclude_citizenship", "No jobs that need a citizenship", "switch"),
    ],
}
FIELDS = {each.key: each for group in GROUPS.values() for each in group}
Typed = Mapping[str, Sequence[str]]  # each field's text, or its ticked choices


def as_typed(wanted: Prefilter) -> dict[str, list[str]]:
    """Return what each field shows for these conditions."""
    return {key: _shown(each, getattr(wanted, key)) for key, each in FIELDS.items()}


def changed_conditions(wanted: Prefilter, typed: Typed) -> Conditions:
    """Return the conditions whose fields differ from `wanted`, so that the others stay as the user wrote them."""
    before = as_typed(wanted)
    values = {key: _value(each, typed.get(key, ())) for key, each in FIELDS.items()}
    return {key: value for key, value in values.items() if value != _value(FIELDS[key], before[key])}


def _shown(field: Field, value: object) -> list[str]:
    if isinstance(value, tuple):
        if field.kind == "several":
            return list(value)
        if field.key == "near":
            return ["; ".join(join_addresses(value))]
        return ["; ".join(value) + ";" if any("," in item for item in value) else ", ".join(value)]
    if field.key == "remote":
        value = {"any": "", "true": "only", "false": "never"}.get(str(value), value)
    return ["on" if value is True else "" if value is None or value is False else str(value)]


def _value(field: Field, typed: Sequence[str]) -> object:
    if field.kind == "several":
        return [choice for choice in field.choices if choice in typed] or None
    text = " ".join(strip_control_chars(" ".join(typed)).split())
    if field.kind == "list":
        # With a semicolon in the text, a comma belongs to a name, as in "Quill, Inc.; Fernhollow".
        items = [item.strip() for item in text.split(";" if ";" in text else ",") if item.strip()]
        return (join_addresses(items) if field.key == "near" else items) or None
    if field.kind == "number" and text.isascii() and text.isdecimal() and len(text) < 16:
        return int(text)
    return (bool(text) if field.kind == "switch" else text) or None
