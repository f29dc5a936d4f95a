"""Writes the text of a profile, from a preset and the answers."""

import re
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

import yaml

from jobspiders.admin.setup.answers import Answers
from jobspiders.errors import InputError
from jobspiders.parsing.places import country_name

DATA = files("jobspiders") / "data"
MAX_SKILLS_SCORED = 6
_WORKPLACES = {
    "only": "I want to work remotely.",
    "or_hybrid": "I want remote or hybrid work.",
    "never": "I want to work on site or hybrid, not remotely.",
}


def draft(answers: Answers) -> str:
    """Return the text of profile.md for these answers."""
    preset = answers.preset or ("example" if answers == Answers() else "custom")
    if preset == "remote" and not answers.countries:
        raise InputError("The preset remote needs the country that you work from. Add it, as in: --country Germany")
    if preset == "example" and (answers.titles or answers.cv):
        raise InputError("The preset example has titles and criteria of its own. Use --preset custom for yours.")
    template = DATA / ("profile.md" if preset == "example" else f"presets/{preset}.md")
    _, front, prose = template.read_text("utf-8").split("---\n")
    for key, value in _filters(answers).items():
        front = _with_filter(front, key, value)
    if groups := list(_criteria(answers)):
        front += "\n# Without a Claude key, these criteria give the score. A match needs 60% of the total weight.\n"
        front += _yaml({"scoring": {"groups": groups}}, flow=None)
    remote = answers.remote or ("only" if preset == "remote" else None)
    paragraphs = filter(None, (prose.strip(), "\n".join(_sentences(answers, remote)), answers.about))
    return f"---\n{front}---\n" + "".join(f"\n{paragraph}\n" for paragraph in paragraphs)


def _filters(answers: Answers) -> dict[str, object]:
    titles = answers.titles or (answers.cv.occupations if answers.cv else ())
    amount, currency = answers.min_pay or (None, None)
    filters = {
        "include_titles": None if answers.preset == "us-internships" else list(titles),
        "countries": list(answers.countries or ()),
        "remote": answers.remote,
        "needs_sponsorship": answers.needs_sponsorship,
        "min_pay": amount,
        "currency": currency,
    }
    return {key: value for key, value in filters.items() if value}


def _with_filter(front: str, key: str, value: object) -> str:
    """Return the front matter with one filter set, keeping the template's comments."""
    line = "  " + _yaml({key: value}, flow=None if isinstance(value, list) else False)
    found = re.search(rf"^  {key}:.*\n", front, re.M) or re.search(r"^prefilter:\n(?:  .*\n)*()", front, re.M)
    assert found is not None
    start, end = found.span(found.lastindex or 0)
    return front[:start] + line + front[end:]


def _criteria(answers: Answers) -> Iterator[dict[str, Any]]:
    """Yield the scoring criteria for the answers.

    A title like the user's own is a match. One that only shares its occupation also needs four of the skills.
    """
    cv = answers.cv
    if answers.preset == "us-internships":
        # The preset already uses the title filter, and many internships have no description to find skills in.
        if answers.titles:
            yield {"name": "field", "weight": 100, "keywords": list(answers.titles)}
        return
    if cv is None:
        return
    if answers.titles:
        yield {"name": "role", "weight": 70, "match": "title", "keywords": list(answers.titles)}
    elif cv.occupations:
        tiers = [{"points": 70, "keywords": list(cv.titles)}, {"points": 40, "keywords": list(cv.occupations)}]
        yield {"name": "role", "weight": 70, "match": "title", "tiers": tiers}
    else:
        yield {"name": "any skill", "weight": 70, "keywords": [*cv.skills, *cv.titles]}
    for skill in cv.skills[:MAX_SKILLS_SCORED]:
        yield {"name": skill, "weight": 5, "keywords": [skill]}


def _sentences(answers: Answers, remote: str | None) -> Iterator[str]:
    """Yield the answers as sentences, for the part of the profile that Claude reads."""
    cv = answers.cv
    if answers.titles:
        yield f"The work that I want: {', '.join(answers.titles)}."
    if cv and cv.titles:
        yield f"I have worked as: {', '.join(cv.titles)}."
    if cv and cv.rank:
        yield f"My latest level: {cv.rank}."
    if cv and cv.skills:
        yield f"My skills: {', '.join(cv.skills)}."
    if answers.countries:
        yield f"I want to work in: {', '.join(map(country_name, answers.countries))}."
    if remote in _WORKPLACES:
        yield _WORKPLACES[remote]
    if answers.needs_sponsorship:
        yield "I need an employer who sponsors a visa."


def _yaml(value: object, flow: bool | None) -> str:
    return yaml.safe_dump(value, default_flow_style=flow, allow_unicode=True, sort_keys=False, width=10**6)
