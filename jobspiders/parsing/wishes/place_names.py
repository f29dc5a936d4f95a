"""Finds the names of places in a sentence, where most words are no place but many could be one."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from jobspiders.parsing.places import countries_in, gazetteer
from jobspiders.parsing.places.coordinates import CLEAR_LEAD
from jobspiders.parsing.places.countries import english_names, whole_countries
from jobspiders.parsing.places.metros import named_metro
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.near import Near, find_near, join_addresses, similar_name
from jobspiders.parsing.places.states import state_label
from jobspiders.parsing.titles.vocabulary import word_set
from jobspiders.parsing.wishes.counties import county_at
from jobspiders.parsing.wishes.found import Found, Named
from jobspiders.parsing.wishes.meanings import Meanings
from jobspiders.parsing.wishes.readings import is_usable, readings_of, regions_named
from jobspiders.parsing.wishes.result import Wishes
from jobspiders.parsing.wishes.text import AND, OR, TAKEN, Sentence, phrase
from jobspiders.patterns import lazy_compile

# The words before a place. After the first kind, whatever follows is meant as one.
_NEAR = phrase(
    r"""near(?:by)?|close to|commut\w+ (?:distance )?(?:to|of|from)|(?:relocat|mov)\w+ to
    |(?:based|located) (?:in|near)|(?:gross|groß)?raum|(?:in der )?nahe(?: von)?|umgebung(?: von)?|rund um
    |(?:pres|autour|proche) d[eu]|(?:cerca|alrededor) de"""
)
_DISTANCE = r"\d* ?(?:mi|miles?|meilen|millas|kms?|kilomet\w+)|radius|umkreis|hours?|min\w*|drive|commute"
_HOME = r"(?:live|living|wohne|lebe|habite|vivo) (?:in|near|a|en)|from|aus|desde|depuis"
_IN = r"in|around|across|within|throughout|outside(?: of)?|im|um|bei|nach|en|au|aux|sur|dans"
_CUE = lazy_compile(
    rf"(?:(?P<near>{_NEAR.pattern}|\0 (?:of|from|around|um|von|de))|\b(?:(?P<home>{_HOME})|(?P<in>{_IN})|(?P<a>a)))\b"
    r" ?(?:(?:the|der|den|dem|la|le|l'|el|los|downtown|central|either) ?)?$"
)
# In German, a region or a country can have an article, and a town has none: "im Saarland", but not "im Handel".
_GERMAN_ARTICLE = lazy_compile(r"(?:im|in de[rm]) ")
LIST_GAP = lazy_compile(rf"(?: ?[,/] ?| |,? (?:{OR}|{AND}) )(?:the )?")
_WORD = lazy_compile(r"(?:\w\.){2,}|(?:st|ft|mt)\.|\w+(?:'s)?")
_PART = lazy_compile(
    r"(?:(?P<upstate>upstate)|(?:(?:north|south) ?)?(?:east|west)(?:ern)?|(?:north|south)(?:ern)?) (?:of )?"
)
_AREA = lazy_compile(r" (?:metro(?:politan)?(?: area)?|area|region|state|und umgebung)\b")
# An employer that is named after a small place is seldom only there: "Mayo Clinic", "Kerry Group".
_ORGANISATION = lazy_compile(r" (?:clinic|group|bank|foods|insurance|holdings|industries|inc|ltd|plc|corp\w*)\b")
_ENDS_PHRASE = lazy_compile(
    rf" ?(?:$|[^\w ]|(?:{OR}|{AND}|with|for|at|no|not|only|but|that|mit|avec|con|area|based|jobs?)\b)"
)
# These begin the pay or the hours. They are too weak a sign after a code: "ab 45.000 €" is not in Alberta.
_BEGINS_TERMS = lazy_compile(
    r" (?:\d[\d.,]|(?:\d days|nights?|days|evenings|weekends?|term time|casual|cbd|over|please|ab|keine?|ohne|pas|sans"
    r"|saison|sin|por|turno)\b)"
)

_MAX_NAME_WORDS = 5
_WELL_KNOWN, _TOWN = 4_000_000, 100_000  # in the gazetteer's weights: Munich and California, but not Nice or Mobile
_SHORT_NAMES = word_set("us usa uk eu eea uae ksa nyc sf dc dfw gta nrw nola caba")
_FULL_NAMES = {"nrw": "Nordrhein-Westfalen", "nola": "New Orleans", "caba": "Buenos Aires"}
# Each is also the code of a country or a state.
_NOT_CODES = word_set("ai an ar as at bi by cs cv er go hi hr in is it js me ml my no on or pm pr qa rn so to tv ui vc")
_ALSO_THINGS = word_set("turkey china jersey guinea")  # before another word: "turkey farm worker"
_EVERYDAY_WORDS = word_set(
    """mobile reading nice split bath university college central commerce enterprise industry union mission liberty
    independence normal surprise best most deal sale sales home march spring retail city north south east west centre
    center capital western eastern northern southern national federal metro police essen halle student pflege man
    para por une des est sur van brand early down"""
)


def take_names(sentence: Sentence, wishes: Wishes, meanings: Meanings) -> Iterator[Found]:
    """Take each place out of the sentence, and note in `wishes` the names that are not known."""
    last: Found | None = None
    cues = [range(*words.span()) for words in _NEAR.finditer(sentence.rest)]
    for word in _WORD.finditer(sentence.rest):
        start = word.start()
        if sentence.rest[start] == TAKEN or any(start in words for words in cues):
            continue
        before = _CUE.search(sentence.rest, max(0, start - 40), start)
        if before and before[0][0] == TAKEN and not sentence.follows(_DISTANCE, before.start() + 1):
            before = _CUE.search(sentence.rest, before.start() + 1, start)
        cue = before.lastgroup if before else None
        if cue == "a":  # the French "à", or the English article
            cue = "in" if wishes.language in ("fr", "es") else None
        is_listed = bool(last and LIST_GAP.fullmatch(sentence.folded, last.end, start))
        named = (
            county_at(sentence, start, has_cue=bool(cue or is_listed))
            or _place_at(sentence, start, cue or ("list" if is_listed else None), meanings)
            or _part_at(sentence, start, meanings)
        )
        has_article = bool(before and cue == "in" and _GERMAN_ARTICLE.fullmatch(before[0]))
        if has_article and (not named or (isinstance(named.place, Near) and named.place.kind == "city")):
            continue
        if named and any(each.is_widened for each in named.readings) and sentence.follows("at|chez", start):
            continue  # nobody works at a county, and many employers are named after one
        if named:
            place, end, readings = named
            if isinstance(place, Near):
                wishes.place_names[sentence.text[start:end]] = place
            first = before.start() + (sentence.rest[before.start()] == TAKEN) if before and cue else start
            is_outside = bool(before and before[0].startswith("outside")) and isinstance(place, str)
            stance = sentence.take_span(first, end)
            is_home = cue == "home" or sentence.follows("i'?m|i am|currently|student", first)
            if last and is_listed and not cue and stance == "wanted" and sentence.folded[last.end] != ",":
                is_home, stance = last.is_home, last.stance
            stance = "unwanted" if is_outside else stance
            yield (last := Found(first, end, sentence.text[start:end], place, is_home, stance, readings))
        elif cue in ("near", "in") and before and word[0] not in ("the", "greater", "der", "la", "a", "an"):
            _report_unknown(sentence, wishes, before, start, meanings)


def _report_unknown(sentence: Sentence, wishes: Wishes, cue: re.Match[str], start: int, meanings: Meanings) -> None:
    """Report words that stand where a place would, unless they may as well be a field: "in fintech"."""
    words = re.match(r"\w+(?: [A-Z]\w+)*", sentence.text[start : start + len(sentence.rest[start:].split(TAKEN)[0])])
    if not words or re.match("(?:relocat|mov|bei)", cue[0]):
        return
    name = words[0]
    if (meanings.is_never_a_town if cue.lastgroup == "near" else meanings.may_be_work)(name):
        return
    is_name = name[0].isupper() and name[1:2].islower() and not sentence.text.istitle()
    is_county = "county" in fold(name).split() or any(each.kind == "region" for each in gazetteer.by_name(fold(name)))
    meant = similar_name(name) if (is_name or cue.lastgroup == "near") and not is_county else None
    if cue.lastgroup == "near" or (is_name and (meant or (wishes.language != "de" and cue[0] == "in "))):
        advice = f"did you mean {meant}?" if meant else "name a town there" if is_county else "no such place is known"
        wishes.not_understood.append(f'"{name}": {advice}')
        wishes.unknown_places[name] = meant
        sentence.blank(cue.start(), start + len(name))


def _part_at(sentence: Sentence, start: int, meanings: Meanings) -> Named | None:
    """Return the large place whose part is named here, as in "south Wales" and "upstate New York"."""
    part = _PART.match(sentence.rest, start)
    named = _place_at(sentence, part.end(), "list", meanings) if part else None
    if not (part and named):
        return None
    if counties := tuple(each for each in named.readings if each.is_widened):
        return named._replace(readings=counties)
    if not is_well_known(name := sentence.text[part.end() : named.end]):
        return None
    return Named((part["upstate"] and find_near(f"{name} state")) or named.place, named.end)


def _place_at(sentence: Sentence, start: int, cue: str | None, meanings: Meanings) -> Named | None:
    """Return the place with the longest name that begins here, and where it ends with its state or country."""
    for end in _name_ends(sentence, start):
        name = sentence.text[start:end]
        is_tool = cue != "near" and not is_well_known(name) and meanings.is_tool(name, is_small_town=_is_small(name))
        if address := _address(sentence, start, end, has_cue=bool(cue), needs_state=is_tool):
            return Named(*address)
        is_whole = ends_name(sentence, start, end)
        # A county often lies far from the town of its name.
        is_county = sentence.rest.startswith(" county", end) and not is_well_known(name)
        is_employer = cue != "near" and _is_small(name) and _ORGANISATION.match(sentence.rest, end)
        if is_tool or is_county or is_employer or not _may_be_place(name, cue, is_whole=is_whole):
            continue
        is_after_a = sentence.text.endswith("à ", 0, start) and is_city(name)  # "à Tours" is no field of work
        if (
            cue != "near"
            and not is_after_a
            and (meanings.is_never_a_town(name) or (meanings.is_field(name) and _is_small(name)))
        ):
            continue
        area = _AREA.match(sentence.rest, end)
        name = _FULL_NAMES.get(name.lower()) or (name.upper() if len(name) < 4 else name)
        is_state = name == "Georgia" or (len(name) == 2 and name.lower() not in _SHORT_NAMES and find_near(name))
        if not is_state and (codes := _countries_named(name)):
            return Named(min(codes) if len(codes) == 1 else name, area.end() if area else end)
        if near := (area and find_near(name + area[0])) or find_near(name):
            is_bare = not area and near.kind != "metro" and len(name) > 3
            return Named(near, area.end() if area else end, readings_of(name, near) if is_bare else ())
        if not countries_in(name.split()[-1]) and (readings := readings_of(name)):  # "La Réunion" is a country too
            return Named(readings[0].place, end, readings)
    return None


def ends_name(sentence: Sentence, start: int, end: int) -> bool:
    """Return whether what follows these words cannot be more of the same phrase."""
    return bool(_ENDS_PHRASE.match(sentence.rest, end) or (end - start > 3 and _BEGINS_TERMS.match(sentence.rest, end)))


def is_city(name: str) -> bool:
    """Return whether the name is that of a place that people would name without its country."""
    return _weight(name) >= 3 * _TOWN


def is_well_known(name: str) -> bool:
    """Return whether the name is that of a place as large as Munich."""
    return _weight(name) >= _WELL_KNOWN


def _is_small(name: str) -> bool:
    is_short_name = fold(name) in _SHORT_NAMES or len(name) <= 2
    return _weight(name) < _TOWN and not is_short_name and not named_metro(name, is_whole_text=True)


def _weight(name: str) -> int:
    return max((place.weight for place in gazetteer.by_name(fold(name))), default=0)


def _countries_named(name: str) -> frozenset[str]:
    """Return the countries that a name means. Norfolk and Granada are cities, and countries only in translation."""
    key = fold(name)
    cities = (place for place in gazetteer.by_name(key) if place.kind == "city" and fold(place.name) == key)
    means_city = key not in english_names() and any(city.weight >= _WELL_KNOWN // 4 for city in cities)
    return frozenset() if means_city else countries_in(name)


def _name_ends(sentence: Sentence, start: int) -> list[int]:
    """Return where a name that begins here may end, the longest first."""
    ends: list[int] = []
    while len(ends) < _MAX_NAME_WORDS and (word := _WORD.match(sentence.rest, start)):
        ends.append(word.end())
        if sentence.rest[word.end() : word.end() + 1] not in (" ", "'"):
            break
        start = word.end() + 1
    return ends[::-1]


def _address(sentence: Sentence, start: int, end: int, *, has_cue: bool, needs_state: bool) -> tuple[Near, int] | None:
    """Return the town if its state or country follows the name: "Portland, ME" or "london ontario".

    With `needs_state` a country is not enough, as in "developer in Rust, Germany".
    """
    name, gap = sentence.text[start:end], re.match(", ?| ", sentence.rest[end:])
    is_known = bool(gazetteer.by_name(fold(name)))
    if not gap or not (is_known or (has_cue and all(word[0].isupper() for word in name.split()))) or len(name) < 3:
        return None
    for last in _name_ends(sentence, end + gap.end())[-3:]:
        larger = sentence.text[end + gap.end() : last]
        if len(larger.replace(".", "")) <= 3 and larger.lower().replace(".", "") not in _SHORT_NAMES:
            is_larger = (larger.isupper() or larger not in _NOT_CODES) and bool(gazetteer.by_code(larger.upper()))
            is_larger &= bool(_ENDS_PHRASE.match(sentence.rest, last)) or larger.isupper()
            larger = larger.upper()
        else:
            is_larger = bool(countries_in(larger)) or any(r.kind == "region" for r in gazetteer.by_name(fold(larger)))
        if needs_state and whole_countries(larger):
            continue
        larger = _spelt_out(name, larger)
        if is_larger and not _countries_named(name) and len(join_addresses([name, larger])) == 1:
            near, area = find_near(f"{name}, {larger}"), _AREA.match(sentence.rest, last)
            if near and near.kind != "state":
                return near, area.end() if area else last
    return None


def _spelt_out(name: str, code: str) -> str:
    """Return the US state for a code that is also a country's, if it has such a city: "Richmond, CA"."""
    cities = [each for each in gazetteer.by_name(fold(name)) if fold(each.name) == fold(name)]
    abroad = max((each.weight for each in cities if each.country == code), default=0)
    is_in_state = any(each.iso_state == f"US-{code}" and each.weight * CLEAR_LEAD > abroad for each in cities)
    return state_label(f"US-{code}") if is_in_state and code in countries_in(code) else code


def _may_be_place(name: str, cue: str | None, *, is_whole: bool) -> bool:
    """Return whether the words are more likely a place than not. The smaller it is, the more evidence that takes."""
    key = fold(name)
    if key.replace(" ", "") in _SHORT_NAMES:
        return name != "us" or bool(cue) or is_whole
    if len(key) <= 2 or (len(key) == 3 and countries_in(key)):  # "in CAD" is not in Chad
        return len(key) == 2 and bool(cue) and key not in _NOT_CODES and (name.isupper() or is_whole)
    is_capitalised = all(word[0].isupper() for word in name.split())
    if key in _EVERYDAY_WORDS and not (cue and is_whole and (is_capitalised or cue == "near")):
        return False
    if key in _ALSO_THINGS and not (cue or is_whole):
        return False
    if named_metro(name, is_whole_text=True):
        return True
    counties = [each for each in regions_named(key) if is_usable(each) and (cue or each.country == "GB")]
    if counties and is_whole:
        return True
    known = gazetteer.by_name(key := key.removeprefix("greater "))
    weight = _weight(key)
    if cue == "near" or (cue in ("in", "home") and is_capitalised):
        return bool(known) or (is_whole and (" " not in key or is_capitalised))
    is_own_name = any(
        fold(place.name).startswith(key) or SequenceMatcher(None, key, fold(place.name)).ratio() > 0.6
        for place in known
    )
    if not is_own_name and weight < _WELL_KNOWN // 2:
        return False  # the gazetteer has rare names that are other words: Raleigh is "Roles", and Topeka "Google"
    if cue:
        is_named = is_capitalised and bool(known)
        return weight >= _WELL_KNOWN or (is_whole and (weight >= _TOWN or is_named)) or (is_named and is_city(name))
    return weight >= _WELL_KNOWN or (is_whole and weight >= (_TOWN if is_capitalised else 3 * _TOWN))
