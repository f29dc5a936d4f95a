"""The conditions on how far into a career the job is: its level, and the years of experience that it asks for."""

from jobspiders.config.profile import Prefilter
from jobspiders.formatting import count
from jobspiders.items import Facts, Seniority
from jobspiders.parsing.titles.job_type import open_levels
from jobspiders.rules.checks import Check, Job

NEW_GRADUATES = "open to new graduates"
MAX_YEARS_SHORT = 1  # employers often take someone who is this far under what they ask for

_NAMES: dict[Seniority, str] = {"intern": "internship", "junior": "entry level", "mid": "mid-level"}
# The years of experience that jobs at each level usually ask for, and how likely a title with no rank is to be at it.
_USUAL: dict[Seniority, tuple[int, int, float]] = {
    "intern": (0, 0, 0.05),
    "junior": (0, 1, 0.6),
    "mid": (2, 5, 0.85),
    "senior": (5, 10, 0.6),
    "staff": (8, 20, 0.35),
    "manager": (5, 20, 0.4),
    "director": (10, 20, 0.2),
    "executive": (12, 20, 0.15),
}
_STRENGTH_BY_YEARS_OFF = (1, 0.6, 0.3, 0.15)


def check_seniority(wanted: Prefilter, job: Job) -> Check:
    """Compare the job's rank with the wanted levels. Years of experience only hint at a level, so they never filter."""
    facts, key = job.facts, "seniority"
    takes_beginners = facts.new_graduates and "junior" in wanted.seniority and not facts.internship
    if not facts.seniority:
        return Check(key, "met", NEW_GRADUATES) if takes_beginners else _guess_level(wanted, facts)
    evidence, levels = facts.evidence.get("seniority", ""), _levels(job)
    level = next((level for level in levels if level in wanted.seniority), None)
    if level is None and takes_beginners:
        return Check(key, "unknown", f"{_name(facts.seniority)}, but {NEW_GRADUATES}", 0.6)
    if level is None:
        return Check(key, "not_met", _name(facts.seniority), 0, evidence)
    if takes_beginners:
        return Check(key, "met", NEW_GRADUATES, 1, evidence)
    if facts.years and facts.years > max(_USUAL[each][1] for each in wanted.seniority) + 1 and level != "intern":
        return Check(key, "unknown", f"{_name(level)}, but {_asks_for(facts.years)}", 0.45, evidence)
    if level != facts.seniority and not any(mark in evidence.lower() for mark in ("/", " or ", " to ", "-", ",")):
        return Check(key, "unknown", f"may be {_name(facts.seniority)}", 0.7, evidence)
    return Check(key, "met", _name(level), 1, evidence)


def check_years(wanted: Prefilter, job: Job) -> Check | None:
    """Compare the years of experience that the job asks for, or that its level suggests, with the user's."""
    facts, key, has = job.facts, "years_of_experience", wanted.years_of_experience or 0
    evidence = facts.evidence.get("years", "")
    if facts.new_graduates and has <= 1:
        return Check(key, "met", "" if "junior" in wanted.seniority else NEW_GRADUATES)
    if facts.years is None:
        if wanted.seniority or not facts.seniority:  # the level says it all, or there is nothing to go by
            return None if wanted.seniority or has > 2 else Check(key, "unknown", "experience not stated", 0.7)
        short = min(_USUAL[level][0] for level in _levels(job)) - has
        return Check(key, "unknown", _name(facts.seniority), _strength(short - 1)) if short > 1 else None
    words = _asks_for(facts.years)
    if facts.years <= has:
        return Check(key, "met", words if wanted.seniority == () or facts.seniority else "", 1, evidence)
    if facts.years - has <= MAX_YEARS_SHORT or facts.new_graduates or job.description_pending:
        return Check(key, "unknown", words, 0.55, evidence)
    return Check(key, "not_met", words, 0, evidence)


def _levels(job: Job) -> tuple[Seniority, ...]:
    """Return every level that the job may be at. Facts from a snapshot or an earlier release hold only the first."""
    facts = job.facts
    if facts.seniority in facts.levels:
        return facts.levels
    in_title = open_levels(job.posting.title, job.posting.seniority)
    return (*filter(None, [facts.seniority]), *(in_title.value if in_title else ()))


def _guess_level(wanted: Prefilter, facts: Facts) -> Check:
    """Return the result for a job with no rank, from the years that it asks for."""
    key, years, usual = "seniority", facts.years, [_USUAL[level] for level in wanted.seniority]
    if wanted.seniority == ("intern",):
        return Check(key, "unknown", "not called an internship", usual[0][2])
    if facts.new_graduates is False and set(wanted.seniority) <= {"intern", "junior"}:
        return Check(key, "unknown", "not for new graduates", 0.1, facts.evidence.get("new_graduates", ""))
    if years is None:
        return Check(key, "unknown", "level not stated", max(likelihood for _, _, likelihood in usual))
    off = min(max(least - years, years - most, 0) for least, most, _ in usual)
    if off == 0 and not {"junior", "mid", "senior"}.isdisjoint(wanted.seniority):
        return Check(key, "met", _asks_for(years), 0.9, facts.evidence.get("years", ""))
    return Check(key, "unknown", _asks_for(years), min(0.6, _strength(off)), facts.evidence.get("years", ""))


def _strength(years_off: int) -> float:
    return _STRENGTH_BY_YEARS_OFF[min(years_off, len(_STRENGTH_BY_YEARS_OFF) - 1)]


def _name(level: Seniority) -> str:
    return _NAMES.get(level, f"{level} level")


def _asks_for(years: int) -> str:
    return f"asks for {count(years, 'year')}" if years else "needs little or no experience"
