"""Where a remote job may be done from, as its title or text says."""

import re

from jobspiders.items import Fact
from jobspiders.parsing.places.resolve import resolve_entry
from jobspiders.parsing.places.workplace import LONGEST_TITLE, sentences_with
from jobspiders.parsing.text import Prose

_CLUES = ("remote", "must ", "need to ", "required to ", "open to ", "wohn")
_LIVE = r"(?:\w+ly )?(?:live|reside|be (?:\w+ly )?(?:based|located|living|residing|(?:a )?resident))"
_SCOPE = re.compile(
    rf"\b(?:(?:must|need to|required to) {_LIVE}"
    r"|open (?:only )?to (?:candidates|applicants|people|those)(?: who are)?(?: based| located| living| residing)?"
    r"|(?:this|the) (?:role|position|job) (?:is|can be) (?:\w+ ){0,2}remote(?:ly)?"
    r"|this is an? (?:[\w%-]+,? ){0,3}remote (?:role|position|job|opportunity)(?: based)?|wohnsitz"
    r"|(?:role|position|job|you).{0,60} can be (?:based|done|performed|executed)(?: remotely| from anywhere)"
    r"|^(?:100 ?%|fully) remote)"
    r",? (?:from )?(?:anywhere )?(?:in|within|across|from|innerhalb)\b"
    r"|^location: (?:fully )?remote\b"
)
# Such sentences are about some jobs or some people: a benefit, a pay band, a legal notice.
_BOILERPLATE = re.compile(
    r"\b(?:if|unless|not|roles|positions|prefer\w*|ideally|salary|compensation|pay|benefits?|eligible for|time ?zones?"
    r"|hours|such as|including|e\.g|world|worldwide|globally)\b"
)
_END_OF_LIST = re.compile(
    r"[:;!?]|\b(?!(?:the|of|and|or|in|anywhere|within|either|one|following|countries|states|continental|contiguous|mainland|oder|und)\b)"
    r"(?<!['’-])[a-z]"
)
_WIDENED = re.compile(r"\b(?:or|but|also|however|though)\b")
_TITLE_PART = re.compile(r"\(([^()]*)\)|(?:[,|–—]| -) ([^,|–—()]*)$")


def scope_in_title(title: str) -> Fact[frozenset[str]] | None:
    """As in "Engineer (Remote, UK)". In "Sales Lead, France" the country may be the market."""
    for part in _TITLE_PART.finditer(title[:LONGEST_TITLE]):
        words = part[1] or part[2] or ""
        if "remote" in words.lower() and (countries := _countries(words)):
            return Fact(countries, words)
    return None


def scope_in_body(prose: Prose) -> Fact[frozenset[str]] | None:
    """The countries in the sentences that say where whoever takes this job has to live."""
    countries: frozenset[str] = frozenset()
    quotes = []
    for start, end in sentences_with(prose, _CLUES):
        sentence = prose.lower[start:end]
        if (match := _SCOPE.search(sentence)) and not _BOILERPLATE.search(sentence):
            rest = prose.text[start + match.end() : end].replace(":", ",", 1)
            names = _END_OF_LIST.split(rest, maxsplit=1)[0]
            # "in Spain or a neighbouring country" and "in Spain, but others may apply" are not lists of one.
            is_cut_short = names != rest and _WIDENED.search(rest, max(0, len(names) - 4), len(names) + 8)
            if not is_cut_short and (found := _countries(names)):
                countries |= found
                quotes.append(prose.text[start:end].strip())
    return Fact(countries, " ".join(quotes[:3])) if countries else None


def _countries(words: str) -> frozenset[str]:
    """Empty unless every place is known, since half a list would shut people out."""
    found = [resolved.countries for resolved in resolve_entry(words.strip())]
    return frozenset().union(*found) if all(found) else frozenset()
