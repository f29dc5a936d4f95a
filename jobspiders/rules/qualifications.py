"""Compares what a posting asks for with a CV. A requirement is met only if a line of the CV shows it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from jobspiders.formatting import count
from jobspiders.items import Degree
from jobspiders.parsing.facts.education import DEGREES, degrees_in, read_education
from jobspiders.parsing.facts.experience import required_years
from jobspiders.parsing.facts.languages import language_name, written_in
from jobspiders.parsing.facts.requirements import firm_parts
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.qualifications.cv_lines import Cv, Line, years_of
from jobspiders.parsing.qualifications.demands import Demand, demands_in
from jobspiders.parsing.qualifications.mentions import CREDENTIAL_WORDS, Mention, mentions_in, subject_words
from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile

MAX_REQUIREMENTS, MAX_NAME_LENGTH = 60, 160
Status = Literal["met", "missing", "unclear"]
Kind = Literal["licence", "degree", "years", "language", "skill", "other"]

_DEGREE_NAMES: dict[Degree, str] = {
    "none": "School diploma or vocational training",
    "associate": "Associate degree",
    "bachelor": "Bachelor's degree",
    "master": "Master's degree",
    "phd": "PhD",
}
_OR = lazy_compile(r"\b(?:or|oder|ou|o)\b|^\s?/\s?$")
_OR_SIMILAR = lazy_compile(r",? (?:or (?:similar|other|equivalent|comparable)|etc|oder (?:ähnlich|vergleichbar))")
_LIST_GAP = lazy_compile(r"\s?[,/]\s?")
_EXAMPLES = lazy_compile(
    r"(?:such as|e\.g\.|like|one (?:or more )?of|for example|z\. ?b\.)\W{0,3}(?:\w+\W+){0,2}$", re.I
)
_FIELD_END = r"(?= (?:is |strongly )?(?:required|preferred|a plus|with |and \d)|[.;(]|$)"
_FIELD = lazy_compile(
    r"(?:degree|bachelor\S*|master\S*|ph\.?d|studium|\b[bm]\.?[sa]c?)\.? (?:degree )?(?:in|im|der) ([^.;(]+?)"
    + _FIELD_END,
    re.I,
)
_SCHOOL = lazy_compile(r"high school|\bged\b", re.I)
_OF_KNOWLEDGE = lazy_compile(r"experience|knowledge|proficien|familiar|erfahrung|kenntnis|expérience|connaiss", re.I)
_OTHER_ROUTE = lazy_compile(r"\bor (?:\w+ ){0,3}(?:experience|years)|equivalent|in lieu|vergleichbar", re.I)
_YEARS_WORDS = subject_words(
    "one two three four five six seven eight ten months total overall industry post progressive"
)


class Requirement(NamedTuple):
    """One thing that a posting asks for, and what the CV shows of it."""

    kind: Kind
    name: str
    status: Status
    asked: str = ""  # the posting's sentence
    is_preferred: bool = False  # and not required
    cv_line: int | None = None
    cv_text: str | None = None
    remark: str | None = None


def compare(title: str, text: str, cv: Cv, lexicon: Lexicon) -> list[Requirement]:
    """Return the requirements of a posting whose description is `text`, the required ones first."""
    found: dict[tuple[Kind, str], Requirement] = {}
    demands = list(demands_in(text))
    # Where no sentence asks for anything, the licences and skills that the posting names are the best guide.
    for demand in demands or [Demand(line.removeprefix("• "), False) for line in text.splitlines()[:200]]:
        for each in _requirements(demand, title, cv, lexicon):
            known = found.get((each.kind, each.name))
            if known is None or (known.is_preferred and not each.is_preferred):
                found[each.kind, each.name] = each
    listed = [each for each in found.values() if demands or each.kind != "other"]
    return sorted(listed, key=lambda each: (each.is_preferred, each.kind == "other"))[:MAX_REQUIREMENTS]


def _requirements(demand: Demand, title: str, cv: Cv, lexicon: Lexicon) -> Iterator[Requirement]:
    text, lower = demand.text, demand.text.lower().replace("’", "'")
    firm = "" if demand.is_optional else " ".join(firm_parts(lower))
    found = [
        _in_its_state(_named(choices, cv), text)._replace(
            is_preferred=lower[choices[0].start : choices[0].end] not in firm
        )
        for choices in _alternatives(text, mentions_in(text, lexicon))
    ]
    if degrees := degrees_in(firm) or degrees_in(lower):
        found.append(_degree(degrees[0], text, cv)._replace(is_preferred=not degrees_in(firm)))
    if (years := required_years(Prose(firm)) or required_years(Prose(_without_wishes(text)))) and years.value:
        found.append(
            _years(years.value, text, title, cv)._replace(is_preferred=not re.search("year|jahr|ans|año", firm))
        )
    if not found and subject_words(text):
        found.append(_other(text, cv)._replace(is_preferred=not firm))
    return (each._replace(asked=text) for each in found)


def _without_wishes(text: str) -> str:
    return re.sub(r"\b(?:preferred|preferably|ideally|a plus|desired)\b", "", text, flags=re.I)


def _alternatives(text: str, mentions: list[Mention]) -> list[list[Mention]]:
    """Group the mentions of which any one will do, as in "BLS or CPR" and "tools such as Jira, Asana and Trello"."""
    lists: list[tuple[list[Mention], bool]] = []
    for mention in mentions:
        last = lists[-1][0][-1] if lists else None
        gap = text[last.end : mention.start] if last and last.kind == mention.kind else None
        is_or = gap is not None and len(gap) < 25 and bool(_OR.search(gap))
        if gap is not None and (is_or or _LIST_GAP.fullmatch(gap) or (lists[-1][1] and gap in (" and ", ", and "))):
            lists[-1] = ([*lists[-1][0], mention], lists[-1][1] or is_or)
        else:
            lists.append(([mention], bool(_EXAMPLES.search(text, max(0, mention.start - 50), mention.start))))
    lists = [(listed, is_any or bool(_OR_SIMILAR.match(text, listed[-1].end))) for listed, is_any in lists]
    return [group for listed, is_any in lists for group in ([listed] if is_any else [[each] for each in listed])]


def _named(choices: list[Mention], cv: Cv) -> Requirement:
    """Look in the CV for a licence, language or skill, or for any of its alternatives."""
    kind, names = choices[0].kind, dict.fromkeys(each.name for each in choices)
    name = " or ".join(names)
    own_words = [subject_words(each.name) - CREDENTIAL_WORDS for each in choices if not each.is_known]
    # A line about the credential itself is better evidence than a job title that implies it.
    lines = sorted(cv.lines, key=lambda line: line.section != "other") if kind == "licence" else cv.lines
    doubtful = {each for line in lines for each in line.doubtful} if kind == "licence" else set()
    if line := next((each for each in lines if not (each.held - doubtful).isdisjoint(names)), None):
        return _shown(kind, name, "met", line)
    if line := next((each for each in lines if not each.doubtful.isdisjoint(names)), None):
        return _shown(kind, name, "unclear", line, "check that it is valid" if kind == "licence" else "check the level")
    if line := next((each for each in lines if any(words and words <= each.words for words in own_words)), None):
        is_held = (line.section == "other" or line.words & CREDENTIAL_WORDS) and not line.is_unfinished
        return _shown(kind, name, "met" if is_held else "unclear", line)
    language = written_in(Prose(" ".join(line.text for line in cv.lines))) if kind == "language" else None
    if language and language_name(language) in names:
        return Requirement(kind, name, "met", remark=f"your CV is written in {language_name(language)}")
    return Requirement(kind, name, "missing")


def _in_its_state(requirement: Requirement, text: str) -> Requirement:
    """Doubt a licence if the posting names a state and the CV's line does not, since states issue their own."""
    if requirement.kind != "licence" or requirement.status != "met" or not re.search("licen[sc]", text, re.I):
        return requirement
    asked, held = _states_in(text), _states_in(requirement.cv_text or "")
    if asked and asked.isdisjoint(held) and re.search("licen[sc]|CDL", requirement.name):
        return requirement._replace(status="unclear", remark=f"check that it is valid in {' or '.join(sorted(asked))}")
    return requirement


def _states_in(text: str) -> set[str]:
    import pycountry  # slow to import

    states = {each.code[3:]: each.name for each in pycountry.subdivisions if each.code.startswith("US-")}
    codes = re.findall(r"\b[A-Z]{2}\b", text) if not text.isupper() else []
    named = {name for name in states.values() if re.search(rf"\b{name}\b(?! City)", text)}
    return named | {states[code] for code in codes if code in states and code not in ("OR", "ID", "AS", "IN")}


def _degree(needed: Degree, text: str, cv: Cv) -> Requirement:
    field = _FIELD.search(text)
    is_any_degree = needed == "associate" and not re.search(r"associate|\ba[ds]n\b|year degree", text, re.I)
    name = ("Degree" if is_any_degree else _DEGREE_NAMES[needed]) + (f" in {field[1].strip()[:80]}" if field else "")
    enough = [line for line in cv.lines if line.degrees and DEGREES.index(line.degrees[-1]) >= DEGREES.index(needed)]
    enough = [line for line in enough if line.section != "work"] or enough
    subject = subject_words(field[1]) if field else set()
    if needed == "none" and not _SCHOOL.search(text):  # no degree replaces training in a trade
        subject = subject_words(text) - subject_words("ausbildung abgeschlossene berufsausbildung apprenticeship")
    enough.sort(key=lambda line: (line.is_unfinished, not subject & line.words, line.section != "other"))
    if not enough:
        is_open = _OTHER_ROUTE.search(text) or read_education("", Prose(text)).degree_is_flexible or needed == "none"
        remark = "something else may count instead" if is_open and needed != "none" else None
        return Requirement("degree", name, "unclear" if is_open else "missing", remark=remark)
    if enough[0].is_unfinished:
        return _shown("degree", name, "unclear", enough[0], "it may not be finished yet")
    if subject and not subject & enough[0].words:
        return _shown("degree", name, "unclear", enough[0], "check the subject")
    return _shown("degree", name, "met", enough[0])


def _years(needed: int, text: str, title: str, cv: Cv) -> Requirement:
    """Count the years in those of the CV's jobs that share words with the sentence, or else with the job's title."""
    name = f"{count(needed, 'year')} of experience"
    if not cv.positions:
        return Requirement("years", name, "unclear", remark="no dates of jobs were found in your CV")
    subject = (
        subject_words(re.split(r"[.;(]", text.partition("year")[2] or text)[0]) - _YEARS_WORDS - subject_words("years")
    )
    subject = subject or subject_words(title)
    alike = [each for each in cv.positions if 2 * len(subject & each.words) > min(len(subject), 3)]
    if years_of(alike) >= needed:
        return _shown("years", name, "met", alike[0].line, f"{_in_years(years_of(alike))} in such work")
    total = years_of(cv.positions)
    if total >= needed and not any(each.words & (subject | subject_words(title)) for each in cv.positions):
        return Requirement("years", name, "missing", remark="no job in your CV names such work")
    if total >= needed:
        return Requirement("years", name, "unclear", remark=f"your CV has {_in_years(total)}; check how many count")
    return _shown("years", name, "missing", cv.positions[0].line, f"your CV has {_in_years(total)}")


def _other(text: str, cv: Cv) -> Requirement:
    """Find the line that shares most words with a sentence. Few shared words prove nothing either way."""
    name, subject = text if len(text) <= MAX_NAME_LENGTH else f"{text[:MAX_NAME_LENGTH]}…", subject_words(text)
    line = max(cv.lines, key=lambda each: len(subject & each.words), default=None)
    shared = len(subject & line.words) if line else 0
    if line and 4 * shared >= 3 * len(subject) and not line.is_unfinished:
        return _shown("other", name, "met", line)
    if line and shared >= 2:
        return _shown("other", name, "unclear", line, "the closest line")
    return Requirement("other", name, "missing" if not shared and _OF_KNOWLEDGE.search(text) else "unclear")


def _shown(kind: Kind, name: str, status: Status, line: Line, remark: str | None = None) -> Requirement:
    return Requirement(kind, name, status, cv_line=line.number, cv_text=line.text, remark=remark)


def _in_years(years: float) -> str:
    return "under a year" if years < 1 else f"about {count(int(years), 'year')}"
