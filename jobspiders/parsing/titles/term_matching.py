"""Says whether a title holds a user's term, in any order or form of its words."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from jobspiders.parsing.titles.vocabulary import ABBREVIATIONS, GENERIC_NOUNS, INITIALS, QUALIFIERS
from jobspiders.parsing.titles.words import HEAD_STEMS, Words, is_job_noun, relatives, segments_of, stem

_SMALL_WORDS = frozenset({"of", "the", "and", "for", "in", "de", "du", "des", "en", "fur", "und", "et", "d"})
_MIN_COMPOUND_PART, _MAX_NOUN_LENGTH = 3, 20
_TRADE_ENDINGS = ("ing", "ence", "ics", "ure", "apy", "ogy", "design")


@lru_cache(maxsize=2**14)
def meanings(word: str) -> tuple[Words, ...]:
    """Return the stems that a folded word may stand for: its own, an abbreviation's words, or a compound's parts."""
    base = stem(word)
    found = [(base,), *(_stems(full) for full in ABBREVIATIONS.get(base) or QUALIFIERS.get(base, ()))]
    if head := next((head for head in HEAD_STEMS if base[_MIN_COMPOUND_PART:].endswith(head)), None):
        found.append((stem(base.removesuffix(head)), head))
    if halves := re.fullmatch(r"(back|front|full|cyber|health|help)(end|stack|security|care|desk)", base):
        found.append(halves.groups())
    return tuple(found)


def has_term(title: str, term: str) -> bool:
    """Return whether the title holds every word of the term, in any order, form or spelling."""
    forms, term_words = _forms_in(title), _term_alternatives(term)
    reached = {0}  # how many of the term's words the title accounts for
    for place, alternatives in enumerate(term_words):
        if place in reached:
            for size, stems in alternatives:
                if stems <= forms:
                    reached.add(place + size)
    return bool(term_words) and len(term_words) in reached


def _stems(phrase: str) -> Words:
    return tuple(stem(word) for word in phrase.split() if word not in _SMALL_WORDS)


def _term_words(term: str) -> Words:
    words = [word.text for segment in segments_of(term) for word in segment.words]
    words = ["dotnet" if word == "net" and ".net" in term.lower() else word for word in words]
    return tuple(word for word in words if word not in _SMALL_WORDS) or tuple(words)


@lru_cache(maxsize=64)
def _forms_in(title: str) -> frozenset[str]:
    """Return every stem that the title holds or implies."""
    segments = segments_of(title)
    # Beside the job, "PM" is a shift.
    words = [word.text for words, names_job in segments for word in words if names_job or word.text != "pm"]
    nouns = set(map(stem, filter(is_job_noun, words)))
    names_no_work = nouns <= GENERIC_NOUNS
    forms = set[str]().union(*map(_forms_of, words))
    forms.update(stem(first + second) for first, second in pairwise(words))  # "Dev Ops", "Software-Entwickler"
    if ".net" in title.lower():
        forms.add("dotnet")
    if names_no_work and nouns.isdisjoint(("manager", "director", "head", "vp", "president")):
        # A "Software Engineering Intern" works as an engineer, but an "Engineering Manager" does not.
        forms.update(*map(_workers_of, words))
    if not nouns:
        forms.update(form for word in words for full in INITIALS.get(word, ()) for form in _stems(full))
    return frozenset(forms)


@lru_cache(maxsize=2**14)
def _forms_of(word: str) -> frozenset[str]:
    forms = {form for meaning in meanings(word) for form in meaning}
    forms.update(re.findall(r"[a-z]{2,}", word) if "&" in word or not word.isascii() else ())  # "Javaエンジニア"
    base = stem(word)
    # A compound is a kind of its last part: a "Physiotherapist" is a therapist.
    starts = range(max(_MIN_COMPOUND_PART, len(base) - _MAX_NOUN_LENGTH), len(base) - 4)
    forms.update(end for start in starts if is_job_noun(end := base[start:]))
    return frozenset(forms)


@lru_cache(maxsize=2**14)
def _workers_of(trade: str) -> frozenset[str]:
    """Return the stems of those who do a trade: "engineer" for "engineering"."""
    guesses = relatives(trade) if trade.endswith(_TRADE_ENDINGS) else ()
    return frozenset(map(stem, filter(is_job_noun, guesses)))


@lru_cache(maxsize=1024)
def _term_alternatives(term: str) -> list[list[tuple[int, frozenset[str]]]]:
    """Return, for each word of a term, the sets of stems that may stand for it, with how many words each covers."""
    words = _term_words(term)
    return [
        [(size, frozenset(stems)) for size, stems in _alternatives(words[place : place + 2])]
        for place in range(len(words))
    ]


def _alternatives(words: Words) -> Iterator[tuple[int, Words]]:
    first = words[0]
    yield from ((1, stems) for stems in meanings(first))
    yield from ((1, _stems(full)) for full in INITIALS.get(first, ()))
    yield from ((1, (worker,)) for worker in _workers_of(first))  # "data science" finds a "Data Scientist"
    if len(words) > 1:
        yield 2, (stem(first + words[1]),)
