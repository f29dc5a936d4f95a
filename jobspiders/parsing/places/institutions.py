"""Find the towns that a school district, college, hospital or town hall may be named after."""

from functools import lru_cache

from jobspiders.parsing.places import gazetteer
from jobspiders.parsing.places.gazetteer import Candidate
from jobspiders.parsing.places.mentions import FILLER
from jobspiders.parsing.places.names import fold
from jobspiders.patterns import lazy_compile

_MAX_LENGTH, _MAX_WORDS_OF_A_TOWN = 200, 3
# A company's name says little about where its jobs are, but these employers stay in one place.
_INSTITUTION = lazy_compile(
    r"\b(?:schools?|district|academy|college|university|hospital|medical center|library|board of education|boe|boces"
    r"|(?:c?[iu]|[cr])?sd|(?:city|town|village) of)\b"
)
# Some town has each of these names, but in an institution's name it is an ordinary word.
_ORDINARY = lazy_compile(
    "academy|center|central|christian|college|community|district|education|high|memorial|normal|regional|school|union"
    "|unity|university|village"
)
_STATE_CODE = lazy_compile(r"(?:, ?|\(| - )([A-Z]{2})\)?$")


@lru_cache(maxsize=1024)
def towns_in_name(name: str, country: str) -> list[list[Candidate]]:
    """Return, for each town's name in an institution's name, the country's towns that are called so."""
    folded = fold(name[:_MAX_LENGTH])
    if not _INSTITUTION.search(folded):
        return []
    words, found = folded.split(), []
    while words:
        size, towns = _town_at_start(words, country)
        words = words[size:]
        if state := _STATE_CODE.search(name):
            towns = [town for town in towns if town.iso_state == f"{country}-{state[1]}"]
        if towns:
            found.append(towns)
    return found


def _town_at_start(words: list[str], country: str) -> tuple[int, list[Candidate]]:
    """Return how many words the longest name of a place has at the start, and the towns of that name."""
    for size in range(min(len(words), _MAX_WORDS_OF_A_TOWN), 0, -1):
        name = " ".join(words[:size])
        if any(each.kind == "region" and each.weight == gazetteer.STATE for each in gazetteer.by_name(name)):
            return size, []
        if not (_ORDINARY.fullmatch(name) or name in FILLER) and (towns := gazetteer.town(name, country)):
            return size, towns
    return 1, []
