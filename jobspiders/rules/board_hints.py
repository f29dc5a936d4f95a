"""Guess how promising a board is before the first look, from its name, its ATS and its domain."""

import re
from functools import cache

from jobspiders.items import Board
from jobspiders.rules.scouting import UNSEEN, Interests

_NORTH_AMERICA, _GERMAN_SPEAKING = frozenset({"US", "CA"}), frozenset({"DE", "AT", "CH"})
# Where most of an ATS's customers are. The others are used everywhere.
_COUNTRIES = {
    **dict.fromkeys(
        ("adp", "adpmyjobs", "bamboohr", "dayforce", "hiringthing", "hrmdirect", "icims", "isolved"), _NORTH_AMERICA
    ),
    **dict.fromkeys(("jazzhr", "jobvite", "paylocity", "peopleadmin", "rippling", "ukg"), _NORTH_AMERICA),
    **dict.fromkeys(("applitrack", "careerplug", "hireology"), _NORTH_AMERICA),
    **dict.fromkeys(("join", "personio", "softgarden"), _GERMAN_SPEAKING),
    "recruitee": frozenset({"NL", "BE", "DE", "FR", "PL"}),
    "teamtailor": frozenset({"SE", "NO", "DK", "FI", "GB", "FR", "ES"}),
    "pinpoint": frozenset({"GB", "US"}),
    "pageup": frozenset({"AU", "NZ", "US"}),
}
_LEGAL_FORMS = {
    "gmbh": "DE",
    "ggmbh": "DE",
    "llc": "US",
    "inc": "US",
    "plc": "GB",
    "bv": "NL",
    "sas": "FR",
    "pty": "AU",
}
_GENERIC_ENDINGS = frozenset({"ai", "co", "io", "hr", "tv", "me", "eu"})
_OFFICE_FAMILIES = frozenset({"software", "data", "it", "product", "design", "marketing", "sales"})
_TECH_SOURCES = frozenset({"ashby", "gem", "greenhouse", "lever", "rippling", "workable"})
_LARGE_EMPLOYER_SOURCES = frozenset({"eightfold", "icims", "oracle", "phenom", "successfactors", "taleo", "workday"})
# Parts of the names of employers that hire a family of occupations.
_NAME_PARTS = {
    "health": "health hospital medic clinic care nurs hospice rehab pharma dental surg children klinik pflege sante",
    "education": "school academy college universit educat learning schule ecole",
    "engineering": "engineer aero robot energy electr semicon motor systems industr",
    "science": "bio pharma labs research science therapeut",
    "finance": "bank capital financ insur credit invest account cpa",
    "legal": "law legal llp attorney",
    "hospitality": "hotel resort restaurant cafe grill kitchen food",
    "retail": "store market shop retail",
    "logistics": "logisti freight transport truck supply express",
    "transport": "transport transit truck freight airline rail",
    "social-care": "care community family youth services",
    "construction": "construct build contract roofing",
    "trades": "construct electric plumb hvac mechanic heating",
    "manufacturing": "manufactur industr steel plastic machin",
    "software": "software tech labs data cloud digital",
}


def first_promise(board: Board, interests: Interests) -> int:
    """Return the promise of a board that has not been looked at. It only orders the looks, and rules nothing out."""
    name = f"{board.company or ''} {board.slug}".casefold()
    promise = UNSEEN
    if interests.countries and (countries := _likely_countries(board, name)):
        promise += -20 if countries.isdisjoint(interests.countries) else 5
    if (parts := _name_pattern(interests.families)) and parts.search(name):
        promise += 12
    if any(area.near.name.partition(",")[0].casefold() in name for area in interests.areas):
        promise += 8
    if interests.families:
        is_office = not interests.families.isdisjoint(_OFFICE_FAMILIES)
        promise += 4 * (board.source in (_TECH_SOURCES if is_office else _LARGE_EMPLOYER_SOURCES))
    return promise


def _likely_countries(board: Board, name: str) -> frozenset[str] | None:
    if form := next((word for word in name.replace(".", "").split() if word in _LEGAL_FORMS), None):
        return _GERMAN_SPEAKING if _LEGAL_FORMS[form] == "DE" else frozenset({_LEGAL_FORMS[form]})
    ending = board.url.split("/")[2].rpartition(".")[2] if board.url.count("/") > 1 else ""
    if board.source not in _COUNTRIES and len(ending) == 2 and ending not in _GENERIC_ENDINGS:
        return frozenset({"GB" if ending == "uk" else ending.upper()})
    return _COUNTRIES.get(board.source)


@cache
def _name_pattern(families: frozenset[str]) -> re.Pattern[str] | None:
    parts = [part for family in sorted(families) for part in _NAME_PARTS.get(family, "").split()]
    return re.compile("|".join(parts)) if parts else None
