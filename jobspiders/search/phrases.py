"""Finds the filters in plain words, such as "remote", "in Germany", "over 80k" and "this week"."""

import re
from collections.abc import Sequence

from jobspiders.parsing.pay.vocabulary import local_currencies
from jobspiders.parsing.places import countries_in
from jobspiders.parsing.places.mentions import find_mentions
from jobspiders.parsing.sentence.pay import take_pay
from jobspiders.parsing.sentence.text import TAKEN, Sentence
from jobspiders.parsing.sentence.times import take_age
from jobspiders.search.filters import NOT_REMOTE, REMOTE, Area, Filters, find_area
from jobspiders.search.query import MAX_DAYS

GAP = " \n "  # replaces a filter's words, so that the words on its two sides do not become one name
_LINE_BREAK = "¦"  # stands for that of a gap, which a `Sentence` would not keep


def _phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\s,(])(?:{pattern})(?=[,.;!?)]*(?:\s|$))", re.I)


_WORKPLACES = {
    NOT_REMOTE: _phrase(r"(?:-|not |non[- ]?|no )remote"),
    REMOTE: _phrase(r"(?:fully |100% )?remote(?:ly| only|-first)?(?! sensing)|work(?:ing)? from home|wfh"),
    "hybrid": _phrase(r"hybrid(?! (?:cloud|vehicle|app))"),
    "onsite": _phrase(r"on[- ]?site|in[- ](?:office|person)"),
}
_WORKPLACE = "|".join(pattern.pattern for pattern in list(_WORKPLACES.values())[1:])
_EITHER_WORKPLACE = re.compile(rf"(?:{_WORKPLACE}) or (?:{_WORKPLACE})", re.I)
_ENTRY_LEVEL = _phrase(r"entry[- ]level")

_MAX_NAME_WORDS = 5
_PREPOSITIONS = {"in", "near", "around", "from", "within", "across"}
_MIN_WELL_KNOWN_WEIGHT = 4_000_000  # in the gazetteer's weights: Munich and California, but not Nice or Mobile
# Each is also the code of a country or a state.
_OTHER_MEANINGS = "ai an ar as at bi by cs cv go hi hr in is it js me ml my no on or pm pr qa so to tv ui vc"
_SHORT_NAMES = ("us", "usa", "uk", "eu", "eea", "uae", "ksa", "nyc", "sf")
_NO_PLACES = frozenset(_OTHER_MEANINGS.split())


def take_filters(text: str) -> tuple[str, Filters]:
    """Return the text without its filters, and the filters. A pay filter may still lack its currency."""
    filters = Filters()
    sentence = Sentence(text)
    if days := take_age(sentence):
        filters.days, text = min(days, MAX_DAYS), _rest_of(sentence)
    if _ENTRY_LEVEL.search(text):
        filters.seniority = "junior"
    for pattern in (_ENTRY_LEVEL, _EITHER_WORKPLACE):
        text = pattern.sub(GAP, text)
    for workplace, pattern in _WORKPLACES.items():
        text, found = pattern.subn(GAP, text)
        filters.workplace = filters.workplace or (workplace if found else None)
    text = _take_places(text, filters)
    sentence = Sentence(text.replace("\n", _LINE_BREAK))
    pay = take_pay(sentence, _countries_of(filters.areas))
    if pay and pay.min:  # a ceiling is no filter
        filters.pay, text = pay, _rest_of(sentence).replace(_LINE_BREAK, "\n")
    return text, filters


def well_known_place(words: Sequence[str]) -> tuple[Area, int] | None:
    """Return a place at the start of these words that is known without "in" before it, and its length in words."""
    found = _place_at(words)
    if found:
        name = " ".join(words[: found[1]])
        first = find_mentions(name.upper() if len(name) < 4 else name)[:1]
        is_code = len(name) < 4 and name.lower() not in _SHORT_NAMES
        if not is_code and first and first[0].weight >= _MIN_WELL_KNOWN_WEIGHT:
            return found
    return None


def currency_for(areas: Sequence[Area]) -> str:
    """Return the currency of the places searched for, or else the US dollar."""
    return next(iter(local_currencies(_countries_of(areas))), "USD")


def _countries_of(areas: Sequence[Area]) -> list[str]:
    """Return the countries that decide the currency. Germany stands for a European area, such as the EU."""
    is_european = any("in:DE" in area.tags and "in:US" not in area.tags for area in areas)
    return [area.country for area in areas if area.country] + ["DE"] * is_european


def _rest_of(sentence: Sentence) -> str:
    """Return the text as it was typed, with a gap for each phrase that has been taken."""
    kept = (typed if left != TAKEN else TAKEN for typed, left in zip(sentence.text, sentence.rest, strict=True))
    return re.sub(f"{TAKEN}+", GAP, "".join(kept))


def _take_places(text: str, filters: Filters) -> str:
    words, kept = re.findall(r"[^ ]+", text), list[str]()
    while words:
        word = words.pop(0)
        if word.lower() not in (*_PREPOSITIONS, "outside") or not (areas := _pop_places(words)):
            kept.append(word)
            continue
        before = kept.pop().lower() if kept and kept[-1].lower() in ("not", "based", "located") else ""
        if before == "not" or word.lower() == "outside":
            filters.avoided += areas
        else:
            filters.areas += areas
        kept.append(GAP)
    return " ".join(kept)


def _pop_places(words: list[str]) -> tuple[Area, ...]:
    """Remove a list such as "Berlin, Munich or the Netherlands" from the start of the words, and return its places."""
    areas: list[Area] = []
    skip = 0
    while True:
        skip += [word.lower() for word in words[skip : skip + 1]] == ["the"]
        if not (found := _place_at(words[skip:])):
            return tuple(areas)
        areas.append(found[0])
        after_comma = words[skip + found[1] - 1].endswith(",")
        del words[: skip + found[1]]
        skip = int(bool(words) and words[0].lower() in ("or", "and", "&", "/"))
        if not skip and not after_comma:
            return tuple(areas)


def _place_at(words: Sequence[str]) -> tuple[Area, int] | None:
    """Return the longest place name at the start of the words, and its length in words."""
    for size in range(min(len(words), _MAX_NAME_WORDS), 0, -1):
        name = " ".join(words[:size]).strip(",.;!?()")
        last = words[size - 1].strip(",.;!?()")
        is_code = len(last) == 2 and last.isalpha()
        ends_address = size > 1 and last.isupper() and words[size - 2].endswith(",")  # "Portland, OR"
        if last.lower() in _NO_PLACES and not ends_address:
            continue
        if len(name) == 3 and name.lower() not in _SHORT_NAMES and countries_in(name):  # "in CAD" is not in Chad
            continue
        name = name[:-2] + last.upper() if is_code else name
        if _is_one_name(name) and (area := find_area(name, code_may_be_state=True)):
            return area, size
    return None


def _is_one_name(text: str) -> bool:
    """Return whether the text is one place name and nothing else.

    The location parser skips words such as "office" and "80k", which here belong to the search.
    """
    mentions = find_mentions(text)
    starts, ends = [mention.start for mention in mentions] + [len(text)], [0] + [mention.end for mention in mentions]
    between = "".join(text[end:start] for end, start in zip(ends, starts, strict=True))
    if len(mentions) > 1 and not (mentions[-1].is_code or mentions[-1].is_state_or_country):
        return False  # a list: "Berlin, Munich"
    return (
        bool(mentions)
        and all(mention.readings for mention in mentions)
        and not between.lower().removesuffix(" state").strip(" ,.")
    )
