"""Writes the text of a profile, from a preset and the answers."""

from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import cast

from jobspiders.admin.setup.answers import Answers, Cv, read_pay
from jobspiders.config.profile_editing import with_conditions
from jobspiders.errors import InputError
from jobspiders.parsing.places import find_near

DATA = files("jobspiders") / "data"

# Someone at one level also applies a step up, and some employers count the same work a step lower.
_NEXT_LEVELS = {
    "intern": ["intern", "junior"],
    "junior": ["junior", "mid"],
    "mid": ["mid", "senior"],
    "senior": ["mid", "senior", "staff"],
    "staff": ["senior", "staff"],
    "manager": ["senior", "manager", "director"],
    "director": ["manager", "director", "executive"],
    "executive": ["director", "executive"],
}


def draft(answers: Answers) -> str:
    """Return the text of profile.md for these answers."""
    preset = answers.preset or "custom"
    conditions = conditions_of(answers)
    if preset == "remote" and not (conditions.get("countries") or conditions.get("near")):
        raise InputError("The preset remote needs the country that you work from. Add it, as in: --country Germany")
    if preset == "example" and (conditions.get("roles") or answers.cv):
        raise InputError("The preset example has roles of its own. Use --preset custom for yours.")
    if conditions.get("roles"):
        conditions["include_titles"] = None  # either key lets a title in, so the preset's words would allow any field
    template = DATA / ("profile.md" if preset == "example" else f"presets/{preset}.md")
    paragraphs = [*answers.sentences, "\n".join(_about_cv(answers.cv)) if answers.cv else "", answers.about]
    text = with_conditions(template.read_text("utf-8"), conditions)
    return text + "".join(f"\n{paragraph}\n" for paragraph in paragraphs if paragraph)


def conditions_of(answers: Answers) -> dict[str, object]:
    """Return the conditions that the answers set. An option overrules the sentence, and that overrules the CV."""
    options = {
        "roles": answers.titles,
        "near": answers.near,
        "radius": answers.radius,
        "seniority": answers.seniority,
        "countries": answers.countries,
        "remote": answers.remote,
    }
    conditions = {**answers.conditions, **{key: value for key, value in options.items() if value}}
    if pay := answers.min_pay and read_pay(answers.min_pay, _countries(answers, conditions)):
        conditions["min_pay"], conditions["currency"] = pay
    if answers.needs_sponsorship is not None:
        conditions["needs_sponsorship"] = answers.needs_sponsorship or None
    # A student's CV shows side jobs, and one's level says nothing about another kind of work.
    if answers.cv and answers.cv.roles and answers.preset != "us-internships" and not conditions.get("roles"):
        levels = {"seniority": _NEXT_LEVELS[answers.cv.rank]} if answers.cv.rank else {}
        return {"roles": answers.cv.roles, **levels, **conditions}
    return conditions


def _countries(answers: Answers, conditions: dict[str, object]) -> tuple[str, ...]:
    """Return the countries that the answers name, or else those of their places."""
    countries, near = (cast("Iterable[str]", conditions.get(key, ())) for key in ("countries", "near"))
    of_places = (place.country for name in near if (place := find_near(name)))
    return tuple(countries or of_places) or (("US",) if answers.preset == "us-internships" else ())


def _about_cv(cv: Cv) -> Iterator[str]:
    """Yield what the CV says, for the prose that the fit and Claude read."""
    if cv.titles:
        yield f"I have worked as: {', '.join(cv.titles)}."
    if cv.rank:
        yield f"My latest level: {cv.rank}."
    if cv.skills:
        yield f"My skills: {', '.join(cv.skills)}."
