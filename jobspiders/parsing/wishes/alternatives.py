"""Reads the words that are listed with a place, but are too small or too common to be taken for one by themselves.

If "Bath" were missed in "bath or bristol", the place that was read would filter out the jobs of the other.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from jobspiders.parsing.places import country_name, gazetteer
from jobspiders.parsing.places.coordinates import distance_km
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.near import Near, near_town
from jobspiders.parsing.titles.vocabulary import word_set
from jobspiders.parsing.wishes.found import Found
from jobspiders.parsing.wishes.meanings import Meanings
from jobspiders.parsing.wishes.place_names import ends_name
from jobspiders.parsing.wishes.text import OR, TAKEN, Sentence
from jobspiders.patterns import lazy_compile

_MAX_KM = 150
_MAX_NAME_CHARS = 60
_NAME = r"[^\W\d]{3,}(?: [^\W\d]+){0,2}"
_OR = rf" ?/ ?|,? {OR} "
_AFTER = lazy_compile(rf"(?:{_OR})(?:the |(?:in|en|a) )?(?P<name>{_NAME})")
_BEFORE = lazy_compile(rf"\b(?P<name>{_NAME})(?:(?P<or>{_OR})|,? )$")
_PREPOSITIONS = "in|near|around|en|a|bei"
_NOT_NAMES = word_set(
    """nearby near close surrounding surroundings around similar elsewhere somewhere anywhere abroad online home local
    suburbs thereabouts further beyond umgebung umland umkreis nahe region alentours environs banlieue alrededores
    cercanias vicinity overseas offshore international flexible virtual telework telehealth nachbarschaft
    speckgurtel montage"""
)


class _Words(NamedTuple):
    """Words beside a place."""

    start: int
    name: str
    is_alternative: bool  # "or" joins them to the place

    @property
    def end(self) -> int:
        return self.start + len(self.name)

    def is_unread(self, sentence: Sentence) -> bool:
        return TAKEN not in sentence.rest[self.start : self.end]

    def take(self, sentence: Sentence, place: Found) -> Found:
        """Take the words out of the sentence, and return them as this place."""
        sentence.blank(self.start, self.end)
        return place._replace(start=self.start, end=self.end, name=self.name)


def with_alternatives(
    found: list[Found], sentence: Sentence, unknown: Collection[str], meanings: Meanings
) -> list[Found]:
    """Return the places with those that are listed beside them. One that is not known widens them to the country.

    `unknown` are the names that have already been taken out of the sentence as places that are not known.
    """
    found = list(found)
    for each in found:  # a town that is added may have a neighbour too
        if not isinstance(place := each.place, Near) or each.stance != "wanted":
            continue
        beside = [words for words in _beside(each, sentence) if not _is_other(words.name, meanings)]
        for words in beside:
            if words.is_unread(sentence) and (town := _town_near(words, place)):
                found.append(words.take(sentence, each._replace(place=town, readings=(), doubts=())))
        for words in beside:
            if words.is_unread(sentence) and _is_name(words, each, sentence) and not meanings.may_be_work(words.name):
                found.append(words.take(sentence, _as_country(words.name, each, place.country)))
        before = sentence.text[: each.start]
        listed = [name for name in unknown if re.search(rf"{re.escape(name)}(?:{_OR}|, )$", before)]
        found += [_as_country(name, each, place.country) for name in listed]
    return sorted(found, key=lambda each: each.start)


def _as_country(name: str, beside: Found, country: str) -> Found:
    """Return an unknown name as the country of the place beside it."""
    doubt = f'"{name}": its position is not known, so all of {country_name(country)} is kept'
    return beside._replace(name=name, place=country, is_widened=True, doubts=(f"{doubt}. To narrow that, name a town",))


def _beside(place: Found, sentence: Sentence) -> Iterator[_Words]:
    """Yield the words after and before the place that may be a name, the longest first."""
    if after := _AFTER.match(sentence.rest, place.end):
        start = after.start("name")
        for word in reversed(list(re.finditer(r"\w+", after["name"]))):
            yield _Words(start, sentence.text[start : start + word.end()], is_alternative=True)
    if before := _BEFORE.search(sentence.rest, max(0, place.start - _MAX_NAME_CHARS), place.start):
        for word in re.finditer(r"\w+", before["name"]):
            if start := before.start() + word.start():  # a sentence begins with the work
                yield _Words(start, sentence.text[start : before.end("name")], is_alternative=bool(before["or"]))


def _is_other(words: str, meanings: Meanings) -> bool:
    """Return whether the words mean the surroundings or the work."""
    is_vague = not _NOT_NAMES.isdisjoint(fold(words).split())
    is_work = meanings.is_never_a_town(words) or meanings.has_title(words)
    return is_vague or (is_work and not words.endswith(" County"))


def _town_near(words: _Words, place: Near) -> Near | None:
    """Return the largest town of this name near the place. Unless "or" joins the two, it must be a city."""
    key = fold(words.name)
    towns = gazetteer.town(key, place.country) if words.is_alternative else gazetteer.by_name(key)
    named = (town for town in towns if town.kind == "city" and f"{fold(town.name)} ".startswith(f"{key} "))
    near = [town for town in named if distance_km(town.point, place.point) <= _MAX_KM]
    return near_town(max(near, key=lambda town: town.weight)) if near else None


def _is_name(words: _Words, place: Found, sentence: Sentence) -> bool:
    """Return whether unknown words have the capitals of a name, and are a whole item of its list."""
    if not words.is_alternative:
        return False
    parts = words.name.split()
    has_capitals = parts[0].istitle() and parts[-1].istitle() and not sentence.text.istitle()
    if words.start < place.start:
        return has_capitals and sentence.follows(f"(?:{_PREPOSITIONS})(?: the)?", words.start)
    return has_capitals and len(parts) < 3 and ends_name(sentence, words.start, words.end)
