"""The conditions on the user's background: degree, graduation year and languages."""

from jobspiders.config.loader import InvalidKey
from jobspiders.config.profile import Prefilter
from jobspiders.items import Degree
from jobspiders.parsing.facts.education import DEGREES, EARLIEST_YEAR, LATEST_YEAR
from jobspiders.parsing.facts.languages import language_code, language_name
from jobspiders.rules.checks import Check, Job

_DEGREE_NAMES: dict[Degree, str] = {
    "associate": "an associate degree",
    "bachelor": "a bachelor's degree",
    "master": "a master's degree",
    "phd": "a PhD",
}


def check_degree(wanted: Prefilter, job: Job) -> Check | None:
    """Compare the degree that the job asks for with the user's. Return None if either is unknown."""
    needed, evidence = job.facts.degree, job.facts.evidence.get("degree", "")
    if not needed or not wanted.degree:
        return None
    if DEGREES.index(needed) <= DEGREES.index(wanted.degree):
        return Check("degree", "met", "", 1, evidence)
    words = f"asks for {_DEGREE_NAMES[needed]}"
    if job.facts.degree_is_flexible:
        return Check("degree", "unknown", f"{words} or equivalent experience", 0.6, evidence)
    return Check("degree", "not_met", words, 0, evidence)


def check_graduation(wanted: Prefilter, job: Job) -> Check | None:
    """Compare the years in which applicants must graduate with the user's. Return None if either is unknown."""
    if not job.facts.graduation or not wanted.graduation_year:
        return None
    (first, last), evidence = job.facts.graduation, job.facts.evidence.get("graduation", "")
    if first <= wanted.graduation_year <= last:
        return Check("graduation_year", "met", f"open to the class of {wanted.graduation_year}", 1, evidence)
    if first == EARLIEST_YEAR:
        years = f"by {last}"
    elif last == LATEST_YEAR:
        years = f"in {first} or later"
    else:
        years = f"in {first}" if first == last else f"from {first} to {last}"
    return Check("graduation_year", "not_met", f"for those who graduate {years}", 0, evidence)


def language_codes(names: tuple[str, ...]) -> frozenset[str]:
    """Return the codes of the profile's languages, or raise InvalidKey for a name that is not known."""
    if unknown := next((name for name in names if not language_code(name)), None):
        raise InvalidKey(
            "languages",
            f'"{unknown}" is not a language that postings are read for. Write it as in '
            "[English, German], or leave it out.",
        )
    return frozenset(filter(None, map(language_code, names)))


def check_languages(spoken: frozenset[str], job: Job) -> Check | None:
    """Compare the languages that the job requires, and the one that it is written in, with the user's."""
    facts, evidence = job.facts, job.facts.evidence.get("languages", "")
    if missing := [choices for choices in facts.languages if spoken.isdisjoint(choices)]:
        names = " and ".join(" or ".join(map(language_name, choices)) for choices in missing)
        return Check("languages", "not_met", f"needs {names}", 0, evidence)
    if facts.written_in and facts.written_in not in spoken:
        return Check("languages", "unknown", f"written in {language_name(facts.written_in)}", 0.25)
    used = sorted(spoken.intersection(code for choices in facts.languages for code in choices) - {"en"})
    return Check("languages", "met", f"uses your {' and '.join(map(language_name, used))}") if used else None
