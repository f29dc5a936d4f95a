"""Read the seasons that a job is for, such as "Summer 2027"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jobspiders.items import Fact
from jobspiders.parsing.sentences import Keywords
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles.job_type import internship
from jobspiders.patterns import lazy_compile

SEASON_NAMES = {
    **dict.fromkeys(("summer", "sommer", "été", "verano", "zomer"), "Summer"),
    **dict.fromkeys(("fall", "autumn", "herbst", "automne", "otoño"), "Fall"),
    **dict.fromkeys(("winter", "hiver", "invierno"), "Winter"),
    **dict.fromkeys(("spring", "frühjahr", "frühling", "printemps", "primavera"), "Spring"),
}
_SEASON = lazy_compile(rf"\b({'|'.join(SEASON_NAMES)})(?:semester|praktikum)?\b(?! (?:boot|framework|hill|park|haven))")
_YEAR = lazy_compile(r"(?<![\d#])20([2-4]\d)(?!\d)|['’]([2-4]\d)\b")
_YEAR_WORDS = Keywords(" 20")
_SECOND_YEAR = lazy_compile(r"20[2-4]\d ?[/–-] ?(?:20)?([2-4]\d)\b")
_TERM = lazy_compile(rf"{_SEASON.pattern},? (?:of |de |term |semester )?(20\d\d)\b|\b(20\d\d) {_SEASON.pattern}")
_OF_THIS_JOB = lazy_compile(r"\b(?:intern|co-?op|prakti|stage|stagiaire|term\b|program|start|begin|cohort)")
_OF_SOMETHING_ELSE = lazy_compile(
    r"gradua|degree|diplôm|abschluss|enrol|return|class of|full-time offer|launch|found"
    r"|since|or later|onwards|as early as"
)
_CLASS_YEAR = lazy_compile(r"class of 20\d\d|20\d\d grad\w*|grad\w* (?:in )?20\d\d")


class Season(NamedTuple):
    """A season of a year. One of the two may be unknown or, in a profile, left open."""

    name: str | None
    year: int | None

    def __str__(self) -> str:
        return " ".join(str(part) for part in self if part)

    def may_be(self, other: "Season") -> bool:
        """Return whether nothing that is known of the two seasons differs."""
        return all(not mine or not theirs or mine == theirs for mine, theirs in zip(self, other, strict=True))

    def is_within(self, other: "Season") -> bool:
        """Return whether this season has every part that `other` states."""
        return all(not theirs or mine == theirs for mine, theirs in zip(self, other, strict=True))


def parse_season(words: str) -> Season | None:
    """Return the one season that words such as "summer '27", "Herbst" or "2027" name, or None."""
    lower = re.sub(r"(?<=[a-z])[ _-]?(?:20)?(\d\d)$", r" 20\1", words.lower().strip())
    name, year = _SEASON.search(lower), re.search(r"\b20(\d\d)\b|['’](\d\d)\b", lower)
    if not (name or year) or (not name and not lower.isdigit()):
        return None
    return Season(SEASON_NAMES[name[1]] if name else None, 2000 + int(year[0][-2:]) if year else None)


def season(title: str, prose: Prose) -> Fact[str] | None:
    """Return the term that the job is for, such as "Summer 2027", or None."""
    folded = _fold(title)
    named = _SEASON.search(folded)
    if not (named or internship(title)):
        return None
    year = _YEAR.search(folded)
    if named and year:
        whole = _TERM.search(folded)
        return Fact(_term(whole) if whole else f"{SEASON_NAMES[named[1]]} 20{year[0][-2:]}", title)
    for sentence, value in _terms_in_text(prose):
        if (not named or value.startswith(SEASON_NAMES[named[1]])) and (not year or value.endswith(year[0][-2:])):
            return Fact(value, sentence)
    return None


def all_seasons(title: str, prose: Prose, first: Fact[str] | None, *, is_internship: bool) -> tuple[str, ...]:
    """Return every season that the job may be for, given the first, as in "Spring/Summer 2027".

    An internship's title may give only a season or only a year.
    """
    if first and first.evidence != title:
        sentences = [sentence for sentence, _ in _terms_in_text(prose)]
        return tuple(dict.fromkeys(term for sentence in sentences for term in _seasons_in(_fold(sentence))))
    if first or is_internship:
        return _seasons_in(_fold(title) if first else _CLASS_YEAR.sub("", _fold(title)))
    return ()


def _terms_in_text(prose: Prose) -> Iterator[tuple[str, str]]:
    """Yield each sentence that says when the job takes place, with the first term in it."""
    for sentence in _YEAR_WORDS.sentences(prose):
        term = _TERM.search(sentence.lower)
        if term and _OF_THIS_JOB.search(sentence.lower) and not _OF_SOMETHING_ELSE.search(sentence.lower):
            yield sentence.text, _term(term)


def _seasons_in(words: str) -> tuple[str, ...]:
    names = dict.fromkeys(SEASON_NAMES[name] for name in _SEASON.findall(words))
    years = dict.fromkeys(2000 + int(found[0][-2:]) for found in _YEAR.finditer(words))
    years |= dict.fromkeys(2000 + int(year) for year in _SECOND_YEAR.findall(words))
    terms = tuple(dict.fromkeys(map(_term, _TERM.finditer(words))))
    if len(terms) >= max(len(names), len(years)):
        return terms
    return tuple(str(Season(name, year)) for year in [*years] or [0] for name in [*names] or [""])


def _term(term: re.Match[str]) -> str:
    return f"{SEASON_NAMES[term[1] or term[4]]} {term[2] or term[3]}"


def _fold(words: str) -> str:
    return words.lower().replace("_", " ")
