"""Finds the licences, languages and skills that one line of a posting or a CV names."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib import resources
from typing import Any, Literal, NamedTuple

from jobspiders.parsing.facts.education import degrees_in
from jobspiders.parsing.facts.languages import LANGUAGE_CODES, language_name
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles.vocabulary import word_set
from jobspiders.parsing.titles.words import fold, stem
from jobspiders.parsing.words import whole_words
from jobspiders.patterns import lazy_compile

Kind = Literal["licence", "language", "skill"]

_CREDENTIAL_NOUN = r"(?:licen[sc]e|licensure|certification|certificate|credential|endorsement|registration)s?"
_NAMED_CREDENTIAL = lazy_compile(
    rf"(?P<name>(?:[^\W_][\w&+'’-]* ){{1,3}})(?i:{_CREDENTIAL_NOUN})\b(?! (?:exam|process))"
)
_CERTIFIED = lazy_compile(r"\b(?:Certified|Licensed|Chartered)(?: [A-Z][\w-]+){1,4}")
_OF_LANGUAGES = lazy_compile(
    r"fluen|speak|spoken|native|lingu|lang[ua]|proficien|written|conversational|command of|\b[abc][12]\b|sprach"
    r"|kenntnis|fließend|in wort|courant|idioma|nivel|mother tongue"
)
_ENDING = lazy_compile(r"(?:kenntniss\w*|sprachig\w*)$")
# Words that say how much is asked for, and not what.
_GENERAL_WORDS = word_set(
    """a ability able about above acquire active additional advanced all also an and any applicable appropriate are area
    as asset at background basic be bonus both but by can candidate comfortable current deep demonstrated desirable
    desired e environment equivalent especially essential etc excellent experience experienced expertise exposure
    familiar familiarity field following for from full g good great hands has have having highly hold i ideal ideally
    if in including into is issued it its job knowledge least level maintain may minimum more must my national need
    needed obtain of on one or other our per plus position possess possession practical preferably preferred previous
    prior professional proficiency proficient proven recent record related relevant required requirement requires role
    s setting should similar skill solid some state strong such that the their this through to track understanding
    unencumbered unrestricted upon using valid very we well who will with within work working year you your
    als auf bei das der die du ein eine einer erfahrung berufserfahrung fur gute hast im jahre kenntnisse mindestens mit
    oder sehr sie sowie und von zu ans avec dans de des en et la le les ou un une vous anos con del el los para y"""
)
_GENERAL_STEMS = frozenset(map(stem, _GENERAL_WORDS))


class Mention(NamedTuple):
    """One qualification that a line names, and where in the line it stands."""

    start: int
    end: int
    kind: Kind
    name: str
    is_known: bool = True  # False for a credential that was only recognised by the words around it


def mentions_in(line: str, lexicon: Lexicon) -> list[Mention]:
    """Return what the line names, in order. Of two that overlap, the credential and then the longer one counts."""
    kept: list[Mention] = []
    for found in (_known_credentials(line), _other_credentials(line), _languages(line), _skills(line, lexicon)):
        for each in sorted(found, key=lambda each: each.start - each.end):
            if all(each.end <= other.start or other.end <= each.start for other in kept):
                kept.append(each)
    return sorted(kept)


def included_in(credential: str) -> list[str]:
    """Return the credentials that the holder of this one has too."""
    return list(_table()["includes"].get(credential, ()))


def subject_words(text: str) -> set[str]:
    """Return the stems of the words that say what a text is about."""
    words = re.findall(r"[^\W\d_]{2,}", fold(text))
    stems = (stem(word) for word in words if word not in _GENERAL_WORDS)
    # A common beginning joins "nurse" with "nursing", and "managed" with "management".
    return {re.sub(r"(?<=\w{4})(?:ing|ed|er|e)$", "", each)[:6] for each in stems if each not in _GENERAL_STEMS}


CREDENTIAL_WORDS = subject_words("license licence licensure licensed certification certificate certified credential")


def _known_credentials(line: str) -> Iterator[Mention]:
    for name, pattern, capitals in _credentials():
        for found in pattern.finditer(line):
            if found[0].isupper() or found[0].upper() not in capitals:
                yield Mention(found.start(), found.end(), "licence", name)


def _other_credentials(line: str) -> Iterator[Mention]:
    for found in _NAMED_CREDENTIAL.finditer(line):
        words = found["name"].split()
        general = max((place + 1 for place, word in enumerate(words) if not subject_words(word)), default=0)
        if (
            (own := " ".join(words[general:]))
            and subject_words(own) - CREDENTIAL_WORDS
            and not degrees_in(f"{own.lower()},")
        ):
            start = found.end("name") - len(own) - 1
            yield Mention(start, found.end(), "licence", line[start : found.end()], is_known=False)
    for found in _CERTIFIED.finditer(line):
        yield Mention(found.start(), found.end(), "licence", found[0], is_known=False)


def _languages(line: str) -> list[Mention]:
    words = list(re.finditer(r"[^\W\d_]+", line))
    codes = [(word, LANGUAGE_CODES.get(_ENDING.sub("", word[0].lower()))) for word in words]
    found = [Mention(word.start(), word.end(), "language", language_name(code)) for word, code in codes if code]
    return found if 2 * len(found) >= len(words) or _OF_LANGUAGES.search(line.lower()) else []


def _skills(line: str, lexicon: Lexicon) -> Iterator[Mention]:
    skills = lexicon.find("", Prose(line))
    for name in skills.extended:
        if found := whole_words([skills.evidence[name]]).search(line):
            yield Mention(found.start(), found.end(), "skill", name)


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(resources.files("jobspiders").joinpath("data/credentials.toml").read_text("utf-8"))


@cache
def _credentials() -> list[tuple[str, re.Pattern[str], set[str]]]:
    """Return each credential's name, the pattern of its spellings, and those of them that are in capitals."""
    entries = [[part.strip() for part in entry.split("|")] for entry in _table()["credentials"]]
    return [(names[0], whole_words(names), {each for each in names if each.isupper()}) for names in entries]
