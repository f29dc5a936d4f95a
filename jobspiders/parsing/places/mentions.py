"""Find the place names in location text, each with the places that it may mean."""

import re
from dataclasses import dataclass

from jobspiders.parsing.places import gazetteer
from jobspiders.parsing.places.gazetteer import Candidate
from jobspiders.parsing.places.names import WORD, fold
from jobspiders.patterns import lazy_compile

_MAX_NAME_WORDS = 6
# Words that stand beside places, and that also name some town or province, or would pass for an unknown one.
_FILLER_WORDS = """
    a airport all also and any anywhere area areas at based both campus capital center central centre cest cet city
    coast corporate countries country cst de district downtown east eastern edt est et everywhere field first flex
    flexible friendly from full fully global gmt great greater head headquarter headquarters hibrido home homeoffice
    hours hq hub hybrid hybride in international island job l local location locations main metro metropolitan mid
    midwest mst multiple n na national nationwide near north northeast northern northwest of office offices on only
    onsite option optional or other pacific part pdt possible preferred province pst region regional regions relocate
    relocation remote remotely remoto role roles select site south southeast southern southwest state states tbd the
    time timezone timezones utc various virtual west western wfh wide within work working world worldwide zone zones
    gebiet grossraum metropolregion raum umgebung
"""
FILLER = frozenset(_FILLER_WORDS.split())
COMPASS = lazy_compile(r"\b(?:north|south|east|west) $", re.I)
_DOTTED = lazy_compile(r"\b[A-Za-z](?:\.[A-Za-z]){1,2}\b\.?")
# "Paris Road" and "Cambridge Centre" are named after places that they are not in.
_ADDRESS = lazy_compile(
    r"(?:\b\d+\w* (?:[\w.']+ ){0,4}|\b(?:[\w.']+ (?=\w+ mall))?[\w.']+ )"
    r"(?:street|road|rd|avenue|ave|blvd|boulevard|drive|dr|pkwy|parkway|hwy|highway|lane|mall|plaza|square"
    r"|(?:shopping |town )centre|(?<!city )(?<!data )centre|st(?=\.? *(?:,|$|\d|[NS][EW]\b)))\b\.?(?: [NS][EW]\b)?"
    r"|\b\d+\w* (?:[\w.']+ ){1,4}(?:st|way|ct)\b\.?(?: [NS][EW]\b)?",
    re.I,
)


@dataclass(slots=True)
class Mention:
    """A place name in the text, or a run of unknown words, which has no candidates."""

    start: int
    end: int
    key: str
    candidates: list[Candidate]
    is_code: bool = False
    in_phrase: bool = False  # may be part of a longer name, as in "Windsor Locks" or "North Wales"

    @property
    def weight(self) -> int:
        return max((candidate.weight for candidate in self.candidates), default=0)

    @property
    def is_state_or_country(self) -> bool:
        return any(
            candidate.kind != "city" and candidate.weight >= gazetteer.STATE // 2 for candidate in self.candidates
        )


def find_mentions(text: str) -> list[Mention]:
    """Return the place names in `text` from left to right, taking the longest name at each position."""
    text = _DOTTED.sub(lambda dotted: dotted[0].replace(".", "").upper().ljust(len(dotted[0])), text)
    text = _ADDRESS.sub(lambda address: "," * len(address[0]), text)
    words = list(WORD.finditer(text))
    keys = [fold(word[0]) for word in words]
    mentions: list[Mention] = []
    at = 0
    while at < len(words):
        size, mention = _name_at(text, words[at : at + _MAX_NAME_WORDS], keys[at : at + _MAX_NAME_WORDS])
        at += size
        if mention:
            _append(mentions, mention, text)
    return mentions


def _name_at(text: str, words: list[re.Match[str]], keys: list[str]) -> tuple[int, Mention | None]:
    start, end = words[0].span()
    for size in range(len(words), 1, -1):
        key, last = " ".join(keys[:size]), words[size - 1].end()
        if (candidates := gazetteer.by_name(key)) and _is_one_name(text[start:last], keys[:size]):
            return size, Mention(start, last, key, candidates)
    word, key = words[0][0], keys[0]
    stands_alone = text[max(0, start - 3) : start].strip().endswith(",") and text[end : end + 1] in ("", ",", ".")
    is_short = len(word) <= 3 and (word.isupper() or (stands_alone and len(word) == 2))
    if key in FILLER and not (is_short and len(word) == 2 and gazetteer.by_code(word.upper())):
        return 1, None
    if any(map(str.isdigit, word)) or len(word) == 1:
        return 1, None
    candidates = gazetteer.by_name(key)
    if is_short and not any(candidate.weight >= gazetteer.STATE for candidate in candidates):
        return 1, Mention(start, end, key, gazetteer.by_code(word.upper()) or candidates, is_code=True)
    return 1, Mention(start, end, key, candidates)


def _is_one_name(words: str, keys: list[str]) -> bool:
    is_inverted = keys[-1] == "of"  # ISO's "Korea, Republic of"
    return (is_inverted or not re.search("[,()]| - ", words)) and not FILLER.issuperset(keys)


def _append(mentions: list[Mention], mention: Mention, text: str) -> None:
    last = mentions[-1] if mentions else None
    mention.in_phrase = bool(COMPASS.search(text, max(0, mention.start - 7), mention.start))
    if last and text[last.end : mention.start].strip() in ("", "-") and text[last.end : mention.start] != " - ":
        if not last.candidates and not mention.candidates:
            last.end, last.key = mention.end, f"{last.key} {mention.key}"
            return
        last.in_phrase |= not mention.candidates
        mention.in_phrase |= not last.candidates
    mentions.append(mention)
