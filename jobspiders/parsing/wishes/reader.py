"""Reads a whole sentence. It touches no file and no network, so the command line, the site and search can share it."""

import re
from itertools import pairwise

from jobspiders.errors import InputError
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.parsing.titles.ranks import levels_in
from jobspiders.parsing.titles.vocabulary import word_set
from jobspiders.parsing.wishes import eligibility, terms, times
from jobspiders.parsing.wishes.meanings import Meanings
from jobspiders.parsing.wishes.pay import take_pay
from jobspiders.parsing.wishes.places import take_places
from jobspiders.parsing.wishes.result import LEVELS, Wishes
from jobspiders.parsing.wishes.roles import take_roles
from jobspiders.parsing.wishes.text import NEGATION, Sentence, fold

MAX_SENTENCE_CHARS = 1000

_COMMON_WORDS = {
    "en": word_set("the and or with near within of for job jobs no not i looking at only speak speaking"),
    "de": word_set(
        """ich suche und oder mit im als bei keine kein ohne stelle umkreis von raum teilzeit vollzeit nur fur ab
        spreche praktikum werkstudent nahe"""
    ),
    "fr": word_set("je cherche recherche et ou avec poste emploi pres autour sans pas cdi cdd teletravail dans du une"),
    "es": word_set("busco trabajo empleo y o con cerca sin remoto jornada soy hablo para practicas una desde"),
}


def read_sentence(typed: str, occupations: Occupations, skills: Lexicon) -> Wishes:
    """Return what the sentence asks for. Raise InputError if it is too long."""
    if len(typed) > MAX_SENTENCE_CHARS:
        raise InputError(
            f"That is more than {MAX_SENTENCE_CHARS:,} characters. Say in a sentence or two what you want."
        )
    sentence = Sentence(typed)
    wishes = Wishes(language=_language_of(sentence))
    eligibility.take_eligibility(sentence, wishes)
    eligibility.take_languages(sentence, wishes)
    times.take_experience(sentence, wishes)
    eligibility.take_degree(sentence, wishes)
    times.take_seasons(sentence, wishes)
    times.take_start_month(sentence, wishes)
    terms.take_levels(sentence, wishes)
    terms.take_employment_types(sentence, wishes)
    meanings = Meanings(sentence.text, occupations, skills)
    take_places(sentence, wishes, meanings)
    wishes.max_age_days = times.take_age(sentence)
    take_pay(sentence, wishes)
    times.take_working_time(sentence, wishes)
    mentioned = _skills_in(sentence.text, skills)
    take_roles(sentence, wishes, occupations, mentioned.values(), meanings)
    wanted = " ".join([*wishes.roles, *wishes.own_words]).lower()
    wishes.skills = [skill for skill, words in mentioned.items() if words.lower() in wanted]
    wishes.skill_words = [mentioned[skill] for skill in wishes.skills]
    wishes.own_words = [words for words in wishes.own_words if words not in mentioned.values()]
    _add_levels_of_roles(wishes)
    wishes.text = _with_negations_closed(sentence.text, wishes)
    return wishes


def _with_negations_closed(text: str, wishes: Wishes) -> str:
    """Return "no nights, ideally ICU" with a semicolon. In a profile's prose, a negation covers a whole list."""
    unwanted = [words.split()[0] for words in (*wishes.avoided_words, *wishes.exclude_roles, *wishes.exclude_companies)]
    parts = [
        (part, bool(NEGATION.search(fold(part))) or any(word in part.split() for word in unwanted))
        for part in text.split(", ")
    ]
    marks = ["; " if is_negated and not is_next else ", " for (_, is_negated), (_, is_next) in pairwise(parts)]
    return "".join(part + mark for (part, _), mark in zip(parts, [*marks, ""], strict=True))


def _language_of(sentence: Sentence) -> str:
    words = re.findall(r"\w+", sentence.folded)
    votes = {language: sum(word in common for word in words) for language, common in _COMMON_WORDS.items()}
    votes["fr"] += 2 * (" à " in sentence.text) + bool(re.search(r"\bstage (?:en|de|a)\b", sentence.folded))
    return max(votes, key=votes.__getitem__)


def _skills_in(text: str, skills: Lexicon) -> dict[str, str]:
    """Return the skills in the text, each with the words that name it."""
    found = skills.find("", Prose(text))
    return {skill: found.evidence[skill] for skill in found.extended}


def _add_levels_of_roles(wishes: Wishes) -> None:
    """Allow the level that a role has by itself, so that "senior engineering manager" does not rule out managers."""
    if wishes.seniority and wishes.seniority != ["intern"]:
        own = {level for role in wishes.roles if (found := levels_in(role)) for level in found.value}
        wishes.seniority = [level for level in LEVELS if level in own or level in wishes.seniority]
