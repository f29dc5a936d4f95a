"""Spells a title in one standard way, so that it can be compared with others or shown in a report."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from sys import intern

from jobspiders.parsing.titles.vocabulary import (
    SPELLED_OUT,
)
from jobspiders.parsing.titles.words import GENDER_MARKS, SEGMENT_BREAK, Words
from jobspiders.patterns import lazy_compile

_COMPOUND = lazy_compile(r"\b(?:(full|part)[- ](stack|time)|(back|front)[- ](end)|(co|on)-(op|site)|(dev)[- ](ops))\b")
_WORD = lazy_compile(r"\w+[+#]*")
_ONE_SPELLING = (
    {short: full[0] for short, full in SPELLED_OUT.items()}
    | {"internship": "intern", "interns": "intern", "contractor": "contract"}
    | {"1": "i", "2": "ii", "3": "iii", "4": "iv", "5": "v"}
)

FILLERS = frozenset({"of", "the", "and", "for", "in", "at", "to", "or", "founding"})
# Alone between commas, dashes or brackets, these say where or how, and not what.
ASIDES = frozenset(
    {"remote", "hybrid", "onsite", "office", "based", "fully", "100", "fulltime", "urgent", "hiring"}
    | {"area", "greater", "metro", "mall", "relocate", "relocation", "anywhere", "worldwide"}
    | {"preferred", "only", "with", "w", "time", "zone", "zones", "timezone", "region", "territory"}
)
_LEVEL = lazy_compile(
    r"\b(?:senior(?! (?:living|care))|junior|staff(?! (?:accountant|nurse))(?= )|principal(?= )|lead(?= (?!gen))"
    r"|founding|experienced|intermediate|(?:mid|entry) level|level|new grad(?:uate)?|early career|i{1,3}|iv|v|l\d"
    r"|20\d\d|summer|winter|spring|fall|remote|hybrid|onsite|fulltime|parttime|intern|coop)\b\+?"
)
_RANKS = frozenset(
    {"manager", "director", "associate director", "vice president", "head", "lead", "supervisor", "associate"}
    | {"analyst", "specialist", "engineer", "developer", "coordinator"}
)
_TRADE = lazy_compile(
    r"\b(?:\w+(?:eer|ist|yst|ian|ant|per|ger|ner|ter|tor|sor|ive)|architect|associate|lead|head|nurse|officer|counsel"
    r"|president|researcher|driver|agent|chef|cashier|teacher|worker|attorney)\b(?<!\bcenter)(?<!\bcareer)"
)


@lru_cache(maxsize=2**14)
def canonical_title(title: str) -> str:
    """Return the role without level, team or place: "data engineer" for "Sr. Data Engineer II, Ads"."""
    whole = parts_of(title)
    parts = [part for words in whole if (part := " ".join(_LEVEL.sub("", " ".join(words)).split()))]
    role = next((part for part in parts if _TRADE.search(part)), parts[0] if parts else "")
    if role in _RANKS and (field := next(iter(parts[parts.index(role) + 1 :]), None)):
        role = f"{field} {role}"
    elif (of := role.partition(" of "))[0] in _RANKS and of[2]:
        role = f"{of[2]} {of[0]}"
    if any("intern" in words or "coop" in words for words in whole):
        role = f"{re.sub(r'engineering$', 'engineer', role)} intern".strip()
    return role or " ".join(title.casefold().split())


def territories(titles_and_locations: Sequence[tuple[str, str | None]]) -> list[str]:
    """Return, for each of several similar titles, the words that name its own territory, such as "West Coast".

    Words that all the titles share, or that the posting's location already has, do not count.
    """
    shared = set.intersection(*(set().union(*parts_of(title)) for title, _ in titles_and_locations))
    return [_territory(title, shared, set(words_of(location or ""))) for title, location in titles_and_locations]


def _territory(title: str, shared: set[str], located: set[str]) -> str:
    """Return the title's own words as it spells them, with those between them, as in "West Coast, US"."""
    own = set().union(*parts_of(title)) - shared - ASIDES - FILLERS
    found = [word for word in _WORD.finditer(title) if _lower(word[0]) in own]
    if all(_lower(word[0]) in located for word in found):
        return ""
    return ", ".join(filter(None, map(str.strip, SEGMENT_BREAK.split(title[found[0].start() : found[-1].end()]))))


def words_of(text: str) -> list[str]:
    """Return the words of a text in lower case."""
    return _WORD.findall(_lower(text))


@lru_cache(maxsize=2**14)
def parts_of(title: str) -> tuple[Words, ...]:
    """Split a title at commas, dashes and brackets, and return each part's words in one standard spelling."""
    folded = _COMPOUND.sub(lambda pair: "".join(pair.groups("")), GENDER_MARKS.sub("", _lower(title)))
    parts = (
        " ".join([_ONE_SPELLING.get(word, word) for word in _WORD.findall(part)])
        for part in SEGMENT_BREAK.split(folded)
    )
    return tuple(tuple(map(intern, part.split())) for part in parts if part)


def _lower(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("u.s.", "us").replace("_", " ")
