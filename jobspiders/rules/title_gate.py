"""The profile's `include_titles` and `exclude_titles`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from jobspiders.parsing.titles import internship, without_false_ranks
from jobspiders.parsing.words import whole_words

_INTERN_TERMS = frozenset(("intern", "interns", "internship", "internships"))
_RANK_TERM = re.compile(
    r"""(?:(?:senior|sr|snr|junior|jr|mid|level|staff|principal|distinguished|lead|leader|team|tech|manager|mgr|director
        |head|of|chief|officer|executive|vice|president|[aes]?vp|c[etfo]o|architect|supervisor|i{2,3}|iv)\b[-. ]*)+""",
    re.X,
)
_SPELLINGS = (("senior", "sr", "snr"), ("junior", "jr", "jnr"), ("vice president", "vp"), ("manager", "mgr"))


class _Terms(NamedTuple):
    ranks: re.Pattern[str]
    others: re.Pattern[str]
    internships: bool


def title_refusal(title: str, include: Sequence[str], exclude: Sequence[str]) -> str | None:
    """Why the title fails the two lists, or None if it passes. An empty `include` lets any title in."""
    if exclude and (words := _excluded_words(title, _read(tuple(exclude)))):
        return f'exclude_titles: "{words}"'
    # Some alerts cut titles short, and the word may have been in the rest.
    if any(map(str.strip, include)) and not title.endswith("…") and not _is_included(title, _read(tuple(include))):
        return "include_titles: none of " + ", ".join(f'"{term}"' for term in include)
    return None


def _is_included(title: str, terms: _Terms) -> bool:
    return bool(terms.others.search(title) or terms.ranks.search(title) or (terms.internships and internship(title)))


def _excluded_words(title: str, terms: _Terms) -> str | None:
    if terms.internships and (student := internship(title)):
        return student.evidence
    for found in terms.others.finditer(title):
        if found[0].lower() not in _INTERN_TERMS:  # an "Internship Program Manager" is no intern
            return found[0]
    if terms.ranks.search(title) and not internship(title) and (rank := terms.ranks.search(without_false_ranks(title))):
        return rank[0]
    return None


@lru_cache(maxsize=64)
def _read(terms: tuple[str, ...]) -> _Terms:
    spellings = sorted({spelling for term in terms for spelling in _spellings(term.strip())})
    return _Terms(
        ranks=whole_words([term for term in spellings if _RANK_TERM.fullmatch(term.lower())]),
        others=whole_words([term for term in spellings if not _RANK_TERM.fullmatch(term.lower())]),
        internships=not _INTERN_TERMS.isdisjoint(map(str.lower, spellings)),
    )


def _spellings(term: str) -> set[str]:
    spellings = {term}
    for word, *short in _SPELLINGS:
        alike = [word, *(f"{letters}." for letters in short)]
        spellings |= {whole_words(alike).sub(other, spelling) for spelling in spellings for other in alike}
    return spellings
