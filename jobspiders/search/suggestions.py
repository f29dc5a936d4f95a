"""Suggests a spelling for a role or place that was not understood."""

import re
from difflib import get_close_matches

from jobspiders.parsing.places.near import similar_name
from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.search.clauses import Clauses
from jobspiders.search.reading import ParsedQuery
from jobspiders.search.words import split

_MAX_WORDS, _MIN_LENGTH = 6, 4
_MAX_USES = 2  # employers misspell too


def suggest(text: str, parsed: ParsedQuery, clauses: Clauses, occupations: Occupations) -> str | None:
    """Return the query with its misspelt roles and places corrected, or None if it seems to have none."""
    wishes, corrected = parsed.wishes, text

    def is_rare(word: str) -> bool:
        uses = sum(clauses.count(field, word) for field in ("title", "company", "topics", "text"))
        return len(word) >= _MIN_LENGTH and word.isalpha() and uses <= _MAX_USES

    for note in wishes.not_understood:
        if meant := re.fullmatch(r'"(.+)": did you mean (.+)\?', note):
            corrected = corrected.replace(meant[1], meant[2])
    for words in [*wishes.roles, *wishes.own_words][:_MAX_WORDS]:
        if not (rare := list(filter(is_rare, split(words)))[:_MAX_WORDS]) or occupations.named(words):
            continue
        is_place = re.search(rf"\b(?:in|near) {re.escape(words)}", text, re.I)
        if title := (is_place and similar_name(words)) or next(iter(occupations.suggest(words, 1)), None):
            corrected = corrected.replace(words, title)
            continue
        for word in rare:
            common = [each for each, uses in clauses.starting_with("title", word[0], 500).items() if uses > _MAX_USES]
            if close := next(iter(get_close_matches(word, common, 1, 0.8)), None) or similar_name(word):
                corrected = re.sub(rf"\b{word}\b", close, corrected, flags=re.I)
    return corrected if corrected.lower() != text.lower() else None
