"""Apply the profile's `include_titles` and `exclude_titles`.

A title is included if it may be the job that a term names, and excluded only if it certainly is.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from jobspiders.parsing.titles.job_type import internship
from jobspiders.parsing.titles.ranks import rank_options
from jobspiders.parsing.titles.term_matching import has_term
from jobspiders.parsing.titles.words import fold, is_job_noun, segments_of, stem
from jobspiders.parsing.words import whole_words
from jobspiders.patterns import lazy_compile

_INTERN_TERMS = frozenset(("intern", "interns", "internship", "internships"))
_RANK_TERM = lazy_compile(
    r"""(?!(?:team|tech|level|of|vice)$)
        (?:(?:senior|sr|snr|junior|jr|mid|level|staff|principal|distinguished|lead|leader|team|tech|manager|mgr|director
        |head|of|chief|officer|executive|vice|president|[aes]?vp|c[etfo]o|architect|supervisor|i{2,3}|iv)\b[-. ]*)+""",
    re.X,
)
_SPELLINGS = (("senior", "sr", "snr"), ("junior", "jr", "jnr"), ("vice president", "vp"), ("manager", "mgr"))
# A department before one of these nouns is whom the work is for: "Software Engineer, Sales Tools".
_DEPARTMENTS = frozenset({"sales", "marketing", "recruiting", "support", "finance", "legal", "hr", "accounting"})
_PRODUCT = lazy_compile(r"(?:platform|tool|tooling|system|product|technology|app|application|software|automation)s?")


class _Terms(NamedTuple):
    ranks: re.Pattern[str]
    others: re.Pattern[str]
    stems: tuple[tuple[str, ...], ...]  # of the terms in `others`
    internships: bool


def title_rejection(title: str, include: Sequence[str], exclude: Sequence[str]) -> str | None:
    """Return why the title fails the two lists, or None if it passes. An empty `include` lets any title in."""
    if exclude and (words := _excluded_words(title, _read(tuple(exclude)))):
        return f'exclude_titles: "{words}"'
    # Some alerts cut titles short, and the word may have been in the rest.
    if any(map(str.strip, include)) and not title.endswith("…") and not _is_included(title, tuple(include)):
        return "include_titles: none of " + ", ".join(f'"{term}"' for term in include)
    return None


def _is_included(title: str, include: tuple[str, ...]) -> bool:
    terms = _read(include)
    if terms.others.search(title) or terms.ranks.search(title) or (terms.internships and internship(title)):
        return True
    return any(has_term(title, term) for term in include)


def _excluded_words(title: str, terms: _Terms) -> str | None:
    if terms.internships and (student := internship(title)):
        return student.evidence
    for found in terms.others.finditer(title):
        # An "Internship Program Manager" is no intern.
        if found[0].lower() not in _INTERN_TERMS and not _names_customers(title, *found.span()):
            return found[0]
    return _other_form(title, terms.stems) or _excluded_rank(title, terms.ranks)


def _names_customers(title: str, start: int, end: int) -> bool:
    """Return whether the words say whom a team serves, as in "Software Engineer, Recruiter Tools"."""
    segments = segments_of(title)
    words = next(
        (words for words, names_job in segments if not names_job and words[0].start <= start < words[-1].end), ()
    )
    term = fold(title[start:end])
    is_people = term in _DEPARTMENTS or is_job_noun(term)
    return is_people and any(word.start > end and _PRODUCT.fullmatch(word.text) for word in words)


def _other_form(title: str, terms: tuple[tuple[str, ...], ...]) -> str | None:
    """Return the words of the job that are a term in its plural, another gender or without its accents."""
    words = next((words for words, names_job in segments_of(title) if names_job), ()) if terms else ()
    stems = tuple(stem(word.text) for word in words)
    for term in terms:
        for place in range(len(stems)):
            if stems[place : place + len(term)] == term:
                return title[words[place].start : words[place + len(term) - 1].end]
    return None


def _excluded_rank(title: str, pattern: re.Pattern[str]) -> str | None:
    """Return an excluded rank if each job that the title offers has one: "Mid/Senior" is not only senior."""
    matches = list(pattern.finditer(title))
    if not matches or internship(title):
        return None
    excluded = [
        next((found[0] for found in matches for rank in option if found.start() <= rank.start < found.end()), None)
        for option in rank_options(title)
    ]
    return excluded[0] if all(excluded) else None


@lru_cache(maxsize=64)
def _read(terms: tuple[str, ...]) -> _Terms:
    spellings = sorted({spelling for term in terms for spelling in _spellings(term.strip())})
    others = [term for term in spellings if not _RANK_TERM.fullmatch(term.lower())]
    words = ([word.text for segment in segments_of(term) for word in segment.words] for term in others)
    return _Terms(
        ranks=whole_words([term for term in spellings if term not in others]),
        others=whole_words(others),
        stems=tuple(
            tuple(map(stem, term)) for term in words if any(map(is_job_noun, term)) and _INTERN_TERMS.isdisjoint(term)
        ),
        internships=not _INTERN_TERMS.isdisjoint(map(str.lower, spellings)),
    )


def _spellings(term: str) -> set[str]:
    spellings = {term}
    for word, *short in _SPELLINGS:
        alike = [word, *(f"{letters}." for letters in short)]
        spellings |= {whole_words(alike).sub(other, spelling) for spelling in spellings for other in alike}
    return spellings
