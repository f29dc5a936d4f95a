"""Puts the words of German, French and Spanish titles into English, so that one lexicon and one model serve all."""

import tomllib
from collections.abc import Collection
from functools import cache
from importlib import resources

from jobspiders.parsing.titles.words import Words, fold, stem

_MIN_PART, _MIN_COMPOUND, _MAX_COMPOUND = 3, 7, 60
_MIN_PART_BESIDE_UNKNOWN, _MAX_ENGLISH_COMPOUND = 5, 14
# What German puts between the parts of a compound: "Vertrieb-s-leiter", "Kund-en-berater".
_JOINTS = ("", "s", "n", "en", "e", "es", "er")
# Endings of adjectives and plurals that `stem` leaves: "technischer", "commerciale", "Anlagen".
_ENDINGS = ("", "e", "n", "en", "er", "es", "s", "in", "innen", "r", "a", "as", "le", "les")


class Glossary:
    """Translates word by word. The words given as `english` are left alone, and may be parts of German compounds."""

    def __init__(self, english: Collection[str]) -> None:
        self._english = set(map(stem, english))
        self._words, parts = _entries()
        self._parts: dict[str, Words] = {word: (word,) for word in english if len(word) > _MIN_PART} | parts
        self._german = parts

    def translate(self, word: str) -> Words:
        """Return a folded word in English: ("sales", "engineer") for "vertriebsingenieurin". An unknown word stays."""
        if stem(word) in self._english:
            return (word,)
        plain = _without_umlauts(word)
        if (found := _look_up(plain, self._words)) is not None:
            return found
        return (_MIN_COMPOUND <= len(plain) <= _MAX_COMPOUND and self._split(plain)) or (word,)

    def _split(self, word: str) -> Words | None:
        """Return the English for the fewest known parts that make up a compound. One part may be unknown."""
        prefixes: dict[int, tuple[int, Words, bool]] = {0: (0, (), False)}  # by length: parts, English, any German
        for start in range(len(word) - _MIN_PART):
            if start not in prefixes:
                continue
            count, english, is_german = prefixes[start]
            for end in range(start + _MIN_PART, len(word) - _MIN_PART + 1):
                if (part := word[start:end]) in self._parts:
                    longer = count + 1, english + self._parts[part], is_german or part in self._german
                    for joint in _JOINTS:
                        if word.startswith(joint, end):
                            prefixes[end + len(joint)] = min(prefixes.get(end + len(joint), longer), longer)
        is_long = len(word) > _MAX_ENGLISH_COMPOUND  # so it is German, even if its parts are English
        for start, (_, english, is_german) in sorted(prefixes.items(), key=lambda entry: (entry[1][0], entry[0])):
            if (last := _look_up(word[start:], self._parts if is_german or is_long else self._german)) is not None:
                return english + last
        for start in range(_MIN_PART, len(word) - _MIN_PART_BESIDE_UNKNOWN + 1):
            if (last := _look_up(word[start:], self._german)) is not None:
                return (*self.translate(word[:start]), *last)
        _, english, is_german = prefixes[known := max(prefixes)]
        return (*english, word[known:]) if is_german and known > _MIN_PART_BESIDE_UNKNOWN else None


def _look_up(word: str, entries: dict[str, Words]) -> Words | None:
    for ending in _ENDINGS:
        if word.endswith(ending) and (base := word.removesuffix(ending)) in entries and (not ending or len(base) > 3):
            return entries[base]
    return entries.get(stem(word))


def _without_umlauts(word: str) -> str:
    """Spell "ü" and "ue" alike. Folding has already made the first a "u"."""
    return word.replace("ae", "a").replace("oe", "o").replace("ue", "u")


@cache
def _entries() -> tuple[dict[str, Words], dict[str, Words]]:
    """Return the English for whole words in any language, and for the parts of German compounds."""
    tables = tomllib.loads(resources.files("jobspiders").joinpath("data/title-words.toml").read_text("utf-8"))
    words: dict[str, Words] = {}
    parts: dict[str, Words] = {}
    for language, text in tables.items():
        for entry in filter(str.strip, text.replace("\n", ";").split(";")):
            spellings, _, meaning = entry.partition("=")
            english = tuple(meaning.split())
            for spelling in _without_umlauts(fold(spellings)).split():
                if language == "de":
                    parts[spelling.rstrip("-")] = english
                if not spelling.endswith("-"):
                    words[spelling] = english
                    words.setdefault(stem(spelling), english)
    return words, parts
