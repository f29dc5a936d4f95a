"""Writes the text of a profile, from a preset and the answers."""

from collections.abc import Iterator
from importlib.resources import files

from jobspiders.admin.setup.answers import Answers
from jobspiders.config.profile_editing import with_conditions
from jobspiders.errors import InputError
from jobspiders.parsing.places import country_name

DATA = files("jobspiders") / "data"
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
    remote = answers.remote or ("only" if preset == "remote" else None)
    paragraphs = filter(None, ("\n".join(_sentences(answers, remote)), answers.about))
    text = with_conditions(template.read_text("utf-8"), _conditions(answers))
    return text + "".join(f"\n{paragraph}\n" for paragraph in paragraphs)


def _conditions(answers: Answers) -> dict[str, object]:
    roles = answers.titles or (answers.cv.titles if answers.cv and answers.cv.occupations else ())
    amount, currency = answers.min_pay or (None, None)
    given = {
        "roles": roles,
        "near": answers.near,
        "radius": answers.radius,
        "seniority": answers.seniority,
        "countries": answers.countries,
        "remote": answers.remote,
        "needs_sponsorship": answers.needs_sponsorship,
        "min_pay": amount,
        "currency": currency,
    }
    # A title passes if `roles` or `include_titles` lets it in, so the preset's words would let in every field.
    return {key: value for key, value in given.items() if value} | ({"include_titles": None} if roles else {})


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
