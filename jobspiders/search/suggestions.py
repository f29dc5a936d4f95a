"""Suggests a spelling for a role or place that was not understood."""

import re
from difflib import get_close_matches

from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.near import similar_name
from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.search.clauses import Clauses
from jobspiders.search.reading import ParsedQuery
from jobspiders.search.words import split

_MAX_WORDS, _MIN_LENGTH = 6, 4
_MIN_SIMILARITY = 0.8
_MAX_USES = 2  # employers misspell too


def suggest(text: str, parsed: ParsedQuery, clauses: Clauses, occupations: Occupations) -> str | None:
    """Return the query with its misspelt roles and places corrected, or None if it seems to have none."""
    wishes, corrected = parsed.wishes, text

    def is_rare(word: str) -> bool:
        uses = sum(clauses.count(field, word) for field in ("title", "company", "topics", "text"))
        return len(word) >= _MIN_LENGTH and word.isalpha() and uses <= _MAX_USES

    for typed, meant in wishes.unknown_places.items():
        corrected = _replaced(corrected, typed, meant or typed)
    for words in [*wishes.roles, *wishes.own_words][:_MAX_WORDS]:
        if not (rare := list(filter(is_rare, split(words)))[:_MAX_WORDS]) or occupations.named(words):
            continue
        is_place = re.search(rf"\b(?:in|near) {re.escape(words)}", text, re.I)
        if title := (is_place and similar_name(words)) or next(iter(occupations.suggest(words, 1)), None):
            corrected = _replaced(corrected, words, title)
            continue
        for word in rare:
            common = [each for each, uses in clauses.starting_with("title", word[0], 500).items() if uses > _MAX_USES]
            if close := next(iter(get_close_matches(word, common, 1, _MIN_SIMILARITY)), None) or similar_name(word):
                corrected = _replaced(corrected, word, close)
    if corrected.lower() == text.lower():
        return None
    # The gazetteer knows some misspellings, such as "Londn". They need no suggestion, but must not be part of one.
    for typed, place in wishes.place_names.items():
        typed_town, town = typed.partition(",")[0], place.name.partition(",")[0]
        if fold(town) not in fold(typed_town) and get_close_matches(fold(typed_town), [fold(town)], 1, _MIN_SIMILARITY):
            corrected = _replaced(corrected, typed_town, town)
    return corrected


def _replaced(text: str, words: str, meant: str) -> str:
    return re.sub(rf"(?<!\w){re.escape(words)}(?!\w)", lambda _: meant, text, flags=re.I)
