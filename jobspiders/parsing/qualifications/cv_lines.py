"""Reads a CV as numbered lines, with the qualifications that each shows and the jobs that they belong to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from jobspiders.items import Degree
from jobspiders.parsing.facts.education import degrees_in
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.qualifications.mentions import included_in, mentions_in, subject_words
from jobspiders.parsing.titles.words import fold
from jobspiders.patterns import lazy_compile

MAX_LINES, MAX_LINE_LENGTH = 600, 1500
_MONTHS = (
    *("jan|ene", "feb|fev", "mar", "apr|avr|abr", "may|mai", "jun|juin", "jul|juil", "aug|aou|ago", "sep", "o[ck]t"),
    *("nov", "de[cz]|dic"),
)
_DATE = r"(?:([a-z]{3,9})\.? |(\d\d?)[./])?((?:19|20)\d\d)(?:-(0\d|1[0-2])\b)?"
_PERIOD = lazy_compile(
    rf"{_DATE} ?(?:[-–—]|to|bis|a|until) ?(?:{_DATE}|present|now|current|today|date|heute|aujourd|actual|$)"
    rf"|(?:since|seit|depuis|desde) {_DATE}"
)
_SECTION = lazy_compile(
    r"""\W*(?:\w+\ ){0,2}?(?:(?P<work>experience|experiencia|employment|history|career|\w*erfahrung|werdegang)
        |(?P<references>references|referees|referenzen)|(?P<languages>languages|sprachen|langues|idiomas)
        |education|ausbildung|formation|formacion|studium|certific\w+|licen[sc]\w+|courses|training|awards|skills
        |kenntnisse|interests|hobbies|publications|projects|summary|profile)(?:\ (?:&|and|und|et)\ \w+)?\W*""",
    re.X,
)
_DEGREE_SUBJECTS = {r"\b(?:[ABM]SN|ADN)\b": "nursing", r"\b[BM]BA\b": "business", r"\b[BM]SW\b": "social work"}
_SHORT_DEGREE = lazy_compile(r"\b([BM]\.?[AS])\.? (?!Office|Excel|Word|Teams|SQL|Project|Access|Outlook|Power)")
_STATE = lazy_compile(r"(?<=[a-z], )M[AS]\b(?! (?:in )?[A-Z][a-z]{3})")
_CLAUSE_END = lazy_compile(r"[;|•]|\. (?=[A-Z])|,(?![^()]*\))(?! ?(?:expired|lapsed|expected|in progress|pending))")
_NOT_HELD = lazy_compile(
    r"\b(?:expired|lapsed|in progress|pursuing|studying|working towards?|candidate|expected|planned|pending|preparing"
    r"|eligible|not (?:yet|completed)|no|incomplete|abgelaufen|voraussichtlich|en cours|beginner|a[12]|grundkenntnisse"
    r"|basic(?! life))\b",
    re.I,
)


@dataclass(frozen=True)
class Line:
    """One numbered line of a CV, with the qualifications that it shows."""

    number: int  # from 1, as in the stored file
    text: str
    section: str | None  # "work", "languages", "other", or None above the first heading
    held: frozenset[str]  # the names of the licences, languages and skills that it shows
    doubtful: frozenset[str]  # those that it calls expired, unfinished or basic

    @cached_property
    def words(self) -> set[str]:
        subjects = (subject for degree, subject in _DEGREE_SUBJECTS.items() if re.search(degree, self.text))
        return subject_words(" ".join((self.text, *subjects)))

    @property
    def degrees(self) -> list[Degree]:
        return degrees_named(self.text)

    @property
    def is_unfinished(self) -> bool:
        return bool(_NOT_HELD.search(self.text))


class Position(NamedTuple):
    """One job in a CV."""

    line: Line  # the one with its dates
    months: range
    words: set[str]  # of its title and its tasks


class Cv:
    """The lines of a CV, without its referees, and its jobs."""

    def __init__(self, text: str, lexicon: Lexicon, today: date) -> None:
        self.lines: list[Line] = []
        section = None
        for number, written in enumerate(text.splitlines()[:MAX_LINES], 1):
            line = " ".join(written[:MAX_LINE_LENGTH].split())
            if heading := _SECTION.fullmatch(fold(line)):
                section = heading.lastgroup or "other"
            if line and section != "references":
                self.lines.append(_read_line(number, line, section, lexicon))
        self.positions = self._positions(today)

    def _positions(self, today: date) -> list[Position]:
        has_work_heading = any(line.section == "work" for line in self.lines)
        work = [line for line in self.lines if line.section == ("work" if has_work_heading else None)]
        dated = [(place, months) for place, line in enumerate(work) if (months := _months(line.text, today))]
        starts = [place - _has_title_above(work, place) for place, _ in dated]
        return [
            Position(work[place], months, {word for line in work[start:end] for word in line.words})
            for (place, months), start, end in zip(dated, starts, [*starts[1:], len(work)], strict=False)
            if not work[place].degrees or has_work_heading
        ]


def degrees_named(text: str) -> list[Degree]:
    """Return the degrees in a line, the highest last. A CV writes "BA Economics", and "Boston, MA" is no degree."""
    spaced = _SHORT_DEGREE.sub(r"\1, ", _STATE.sub("", text))
    return degrees_in(spaced.lower())


def years_of(positions: Iterable[Position]) -> float:
    """Return the years that these jobs cover. Time in two jobs at once counts once."""
    return len({month for position in positions for month in position.months}) / 12


def _has_title_above(lines: list[Line], place: int) -> bool:
    """Return whether a line with dates has little else, and stands under a line that may be its job's title."""
    above, rest = lines[place - 1].text, _PERIOD.sub("", fold(lines[place].text))
    may_be_title = place > 0 and above[0].isalpha() and not above.endswith(".") and not _PERIOD.search(fold(above))
    return may_be_title and len(subject_words(rest)) < 5 and len(above.split()) < 10


def _read_line(number: int, text: str, section: str | None, lexicon: Lexicon) -> Line:
    held, doubtful = set[str](), set[str]()
    label = "Languages: " if section == "languages" else ""
    ends = [0, *(found.end() for found in _CLAUSE_END.finditer(label + text)), len(label + text)]
    for mention in mentions_in(label + text, lexicon):
        start, end = max(at for at in ends if at <= mention.start), min(at for at in ends if at >= mention.end)
        names = doubtful if _NOT_HELD.search((label + text)[start:end]) else held
        names.update((mention.name, *included_in(mention.name)))
    return Line(number, text, section, frozenset(held), frozenset(doubtful))


def _months(line: str, today: date) -> range | None:
    """Return the months of the period on a line, counted from the year 0. A year alone stands for its middle."""
    if not (found := _PERIOD.search(fold(line))):
        return None
    parts = found.groups()
    first, last, since = (_month(*parts[at : at + 4]) for at in (0, 4, 8))
    now = today.year * 12 + today.month - 1
    return range(first or since or now, min(last or now, now) + 1)


def _month(name: str | None, before: str | None, year: str | None, after: str | None) -> int | None:
    named = next((place for place, month in enumerate(_MONTHS, 1) if re.match(month, name or "")), None)
    return int(year) * 12 + (named or min(12, int(before or after or 6))) - 1 if year else None
