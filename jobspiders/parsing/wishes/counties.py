"""Reads a name that says it is a county's or a province's: "County Mayo", "Kanton Aargau", "Cook County, IL"."""

import re

from jobspiders.parsing.places.metros import named_metro
from jobspiders.parsing.places.near import find_near
from jobspiders.parsing.titles.vocabulary import word_set
from jobspiders.parsing.wishes.found import Named
from jobspiders.parsing.wishes.readings import Reading, is_usable, region_reading, regions_named
from jobspiders.parsing.wishes.text import Sentence
from jobspiders.patterns import lazy_compile

_KIND_FIRST = lazy_compile(
    r"(?:(?P<county>county|co\.?)|kanton|bundesland|(?:canton|departement|provincia|province|estado) (?:de|du|of))"
    r" (?P<name>\w+(?: \w+){0,2})"
)
_COUNTY_LAST = lazy_compile(r"(?P<name>(?:[\w.']+ ){1,2}?)county\b,? (?P<state>\w+(?: \w+)?)")
_NOT_STATES = word_set("ab hi in me ok on or")


def county_at(sentence: Sentence, start: int, *, has_cue: bool) -> Named | None:
    """Return the county or province whose name begins here."""
    if words := _KIND_FIRST.match(sentence.rest, start):
        for end in _word_ends(words, "name"):
            name = sentence.text[words.start("name") : end]
            if readings := _county(name) if words["county"] else _province(name):
                return Named(readings[0].place, end, readings)
    if (words := _COUNTY_LAST.match(sentence.rest, start)) and (has_cue or words["name"].count(" ") == 1):
        for end in _word_ends(words, "state"):
            name = sentence.text[words.start("state") : end]
            state = None if name in _NOT_STATES else find_near(f"{name} state", ["US", "CA"])
            if state and not named_metro(sentence.text[start:end], is_whole_text=True):
                town = find_near(f"{sentence.text[slice(*words.span('name'))].strip()}, {state.state[3:]}")
                county_town = town if town and town.kind == "city" and town.state == state.state else None
                return Named(state, end, (Reading(state, 1, is_widened=True, county_town=county_town),))
    return None


def _county(name: str) -> tuple[Reading, ...]:
    """Return the readings of a name after "County", which only Britain and Ireland put first."""
    return tuple(region_reading(each) for each in regions_named(name) if each.country in ("GB", "IE"))


def _province(name: str) -> tuple[Reading, ...]:
    return tuple(region_reading(each) for each in regions_named(name) if is_usable(each))


def _word_ends(words: re.Match[str], group: str) -> list[int]:
    """Return where each word of the group ends, the last first."""
    return [words.start(group) + word.end() for word in re.finditer(r"\w+", words[group])][::-1]
