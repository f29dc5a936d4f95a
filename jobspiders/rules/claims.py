"""Checks each sentence that Claude has drafted against the lines of the CV that it cites."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.qualifications.cv_lines import Cv, Line, degrees_named
from jobspiders.parsing.qualifications.mentions import mentions_in, subject_words
from jobspiders.parsing.titles.words import fold
from jobspiders.patterns import lazy_compile

_NUMBER_WORDS = {
    word: str(value)
    for value, word in enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2)
} | {"twelve": "12", "fifteen": "15", "twenty": "20", "decade": "10"}
_SAYS_WHAT_I_DID = lazy_compile(
    r"\b(?:i(?:'ve| have| had| hold| bring| speak| led| ran| built| won| was| (?!would|need)\w+ed)|i(?: am|'m) an?"
    r"|my (?:\w+ )?(?:experience|background|years|skills|work)|you (?:have|hold|bring)(?! no)|ich (?:habe|war)|j'ai)\b"
)


class Citation(NamedTuple):
    """A line of the CV that a drafted sentence cites."""

    line: int
    text: str


class Claim(NamedTuple):
    """A drafted sentence. It is "neutral" if it says nothing about what the user has or has done."""

    text: str
    support: Literal["supported", "unsupported", "neutral"]
    cv_lines: list[Citation]
    problem: str | None = None  # why it is unsupported


def check(text: str, cited: Sequence[tuple[int, str]], is_claim: bool, cv: Cv, lexicon: Lexicon, job: str) -> Claim:
    """Check a sentence that cites line numbers, each with a quote. `job` is the title and company, which it may name.

    The lines must hold the quotes, and every figure, licence, degree, language and skill that the sentence names.
    """
    if not cited:
        if is_claim or _SAYS_WHAT_I_DID.search(fold(text).replace("’", "'")):
            return Claim(text, "unsupported", [], "No line of your CV is given for this.")
        return Claim(text, "neutral", [])
    found = [_line_with(quote, number, cv) for number, quote in cited]
    lines = list({line.number: line for line in found if line}.values())
    problem = _problem(text, lines, lexicon, job) if all(found) else "The words that it cites are not in your CV."
    citations = [Citation(line.number, line.text) for line in lines]
    return Claim(text, "unsupported" if problem else "supported", citations, problem)


def _line_with(quote: str, number: int, cv: Cv) -> Line | None:
    """Return the line that has the quote: the one that is cited or, if that number is wrong, another."""
    words = _plain(quote)
    holders = [line for line in cv.lines if words.strip() and words in _plain(line.text)]
    return min(holders, key=lambda line: abs(line.number - number), default=None)


def _problem(text: str, lines: list[Line], lexicon: Lexicon, job: str) -> str | None:
    source, held = " ".join(line.text for line in lines), {name for line in lines for name in line.held}
    doubtful = {name for line in lines for name in line.doubtful} - held
    absent = sorted(_figures(text) - _figures(source) - _figures(job))
    for each in mentions_in(text, lexicon):
        is_there = each.name in held or _plain(text[each.start : each.end]) in _plain(source)
        is_reworded = not each.is_known and not subject_words(each.name.rpartition(" ")[0]).isdisjoint(
            subject_words(source)
        )
        if each.name in doubtful or not (is_there or is_reworded):
            absent.append(each.name)
    shown = {degree for line in lines for degree in line.degrees}
    absent += ["that degree"] * bool(set(degrees_named(text)) - shown - {"associate"})
    if absent:
        return f"The cited lines do not show: {', '.join(dict.fromkeys(absent))}."
    if subject_words(text).isdisjoint(subject_words(source)):
        return "The cited lines seem to be about something else."
    return None


def _figures(text: str) -> set[str]:
    figures = {re.sub(r"[.,]", "", figure) for figure in re.findall(r"\d+(?:[.,]\d+)*", text)}
    return figures | {_NUMBER_WORDS[word] for word in re.findall(r"[a-z]+", text.lower()) if word in _NUMBER_WORDS}


def _plain(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"[^\W_]+", fold(text))))
