"""Compares postings with the prose of a profile: its skills, its interests, and what it says it does not want."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from jobspiders.items import Facts
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles.occupation_files import Occupation
from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.parsing.titles.term_matching import has_term
from jobspiders.parsing.titles.words import fold, stem
from jobspiders.parsing.wishes.text import NEGATION_WORDS
from jobspiders.patterns import lazy_compile

MAX_PROSE_LENGTH, MAX_TERMS, MAX_AVOIDED, MAX_AVOIDED_WORDS, MAX_SHARED = 20_000, 80, 40, 3, 3
# What one shared word is worth, by where it stands. A total of `HALF_STRENGTH` points gives a strength of one half.
TITLE_POINTS, SKILL_POINTS, TEXT_POINTS, HALF_STRENGTH = 3.0, 1.0, 0.25, 3.0

_WORD = lazy_compile(r"[^\W_](?:[^\W_]|[&+#'’])*")
_CLAUSE_END = lazy_compile(
    r"[.!?;](?:\s|$)|\n\s*(?:\n|[-*•#A-Z])|,? (?<!anything )(?<!anywhere )(?:but|aber|mais|pero) "
)
# A list that follows a heading, or a line such as "Not for me:", belongs to that line's clause.
_INTRODUCED_LIST = lazy_compile(r"^(#.*|.*:)[ \t]*\n\n?((?:[ \t]*[-*•] .*\n?)+)", re.M)
_BULLET = lazy_compile(r"\.?\n[ \t]*[-*•] ")
_NEGATION = lazy_compile(
    rf"\b{NEGATION_WORDS}(?![\w-])"
    r"(?!\ (?:only|just|mind|afraid|nur|problem|preference|matter|sure|yet|(?:\w+\ )?experience)\b)",
    re.X | re.I,
)
_OF_THE_PAST = lazy_compile(
    r"\b(?:was|were|worked|former\w*|previous\w*|used to|spent|did|done|been|years?|war|jahren?|ans|años)\b", re.I
)
_LIST_BREAK = lazy_compile(r"[,/()]|\b(?:or|and|nor|oder|und|ou|et|o|y)\b", re.I)
_FILLER_LIST = """
a about after again all also am an and any anything anywhere apply are around as at be been being both built but by can
could did do does doing done during each eight either else especially even ever every experience few finished first
five for four from full fully get go going good got had happy has have having here how i i'd i'll i'm i've ideally if in
interest interested interesting interests into is it its job jobs just keen kind latest level like live living look
looking love mainly me might more most mostly much my need new next nine now of on one only open opening or other our
out over own please position positions prefer pure purely really role roles s seeking seven should side six skills so
some something spent such take ten than that the their them then there these they thing things this those three through
time to too two up us use using very want wanted wants was way we well were what when where which while who will with
within work worked working would year years you
aber als arbeit arbeiten auch auf bei bin das dem den der die ein eine einem einen einer fur habe ich im jahre jahren
mehr mein meine mich mit mochte oder stelle suche und von will zu
ans avec cherche dans de des du en et je la le les mon ne ou poste pour suis travail un une veux
anos busco como con del el los mi para por puesto quiero soy trabajo una
"""
# The conditions judge these, with more care than a search for the word could.
_CONDITION_LIST = """
citizen citizenship clearance country distance entry hybrid junior km mid miles office onsite relocate remote remotely
senior site sponsor sponsors sponsorship visa
"""
_FILLERS = frozenset((_FILLER_LIST + _CONDITION_LIST).split())


class Interest(NamedTuple):
    """What a posting has in common with the user's own words."""

    strength: float = 0  # from 0 to 1
    shared: tuple[str, ...] = ()  # the user's skills that it names
    avoided: str | None = None  # what its title names, although the user does not want it
    occupation: str | None = None  # the occupation of its title, if the user asks for that by name


class OwnWords:
    """The wishes and aversions in a profile's prose."""

    def __init__(
        self, prose: str, titles: Sequence[str], lexicon: Lexicon, load_occupations: Callable[[], Occupations]
    ) -> None:
        """Read the prose. `titles` are the profile's roles, which its conditions already take into account."""
        self._titles, self._load_occupations = titles, load_occupations
        clauses = list(_clauses(prose[:MAX_PROSE_LENGTH]))
        wanted = ".\n".join(wish for wish, _ in clauses)
        self._wishes = ".\n".join(wish for wish, _ in clauses if not _OF_THE_PAST.search(wish))
        known = {stem(word) for title in titles for word in _content_words(title)}
        terms = {stem(word): word for word in _content_words(wanted) if len(word) > 1}
        self.terms = dict([pair for pair in terms.items() if pair[0] not in known][:MAX_TERMS])
        self.skills = beyond_roles(lexicon.find("", Prose(wanted)).extended, titles, lexicon)
        phrases = dict.fromkeys(_phrases(aversion for _, aversion in clauses))
        self.avoided = [each for each in phrases if not any(has_term(title, each) for title in titles)][:MAX_AVOIDED]
        # The start of a word finds its other forms too. A short one would be found inside unrelated words.
        self._beginnings = [f" {word[: max(5, len(word) - 3)]}" for word in self.terms.values() if len(word) > 3]
        self._beginnings = [each for each in self._beginnings if max(each) <= "ÿ"]

    def interest_in(self, title: str, facts: Facts, text: str | None) -> Interest:
        """Return how much of what the user wrote is in this posting."""
        if not (self.terms or self.skills or self.avoided):
            return Interest()
        skills = [skill for skill in self.skills if skill in facts.skills_extended]
        in_title = self.terms.keys() & map(stem, _content_words(title))
        points = TITLE_POINTS * len(in_title) + SKILL_POINTS * len(skills)
        if text:
            prose = Prose(text)
            points += TEXT_POINTS * sum(prose.find(beginning) >= 0 for beginning in self._beginnings)
        strength = points / (points + HALF_STRENGTH)
        return Interest(strength, tuple(skills[:MAX_SHARED]), self._avoided_in(title), self._wished_in(title))

    def _wished_in(self, title: str) -> str | None:
        named = self._load_occupations().of_title(title) if self._wished_occupations else ()
        return next((each.name for each in named if each in self._wished_occupations), None)

    @cached_property
    def _wished_occupations(self) -> set[Occupation]:
        mentions = self._load_occupations().in_text(self._wishes) if self._titles else []
        return {occupation for mention in mentions for occupation in mention.occupations}

    def _avoided_in(self, title: str) -> str | None:
        """Return the unwanted work that a title names, in the user's words or in others: "mobile" for iOS."""
        for phrase, occupations in self._avoided_occupations.items():
            named = self._load_occupations().of_title(title) if occupations else ()
            if has_term(title, phrase) or (named and occupations.issuperset(named)):
                return phrase
        return None

    @cached_property
    def _avoided_occupations(self) -> dict[str, set[Occupation]]:
        return {phrase: self._occupations_of(phrase) for phrase in self.avoided}

    def _occupations_of(self, phrase: str) -> set[Occupation]:
        """Return the occupations that a phrase names, alone or before the noun of a role, as in "mobile engineer"."""
        lexicon = self._load_occupations()
        names = [phrase, *(f"{phrase} {noun}" for title in self._titles for noun in title.split()[-1:])]
        found = {
            each for name in names for named in lexicon.named(name) for each in (named, *lexicon.specialties(named))
        }
        return found if all(found.isdisjoint(lexicon.of_title(title)) for title in self._titles) else set()


def beyond_roles(skills: Iterable[str], titles: Sequence[str], lexicon: Lexicon) -> list[str]:
    """Return the skills that raise a posting's rank. Those that a role names, as "data engineer" does, add nothing."""
    in_roles = lexicon.find("", Prose(". ".join(titles))).extended
    return [skill for skill in skills if skill not in in_roles]


def _clauses(prose: str) -> Iterator[tuple[str, str]]:
    """Yield each clause as two texts: what it wishes for, and what it rules out."""
    for clause in _CLAUSE_END.split(_INTRODUCED_LIST.sub(_join_negated_list, prose)):
        negation = _NEGATION.search(clause)
        if not negation:
            yield clause, ""
            continue
        before, after = clause[: negation.start()], _NEGATION.sub(",", clause[negation.end() :])
        if any(_content_words(after)):
            yield before, after
        else:  # "Sales is not for me"
            wish, _, aversion = before.rpartition(",")
            yield wish, aversion


def _join_negated_list(found: re.Match[str]) -> str:
    return found[1] + _BULLET.sub(", ", f"\n{found[2]}") if _NEGATION.search(found[1]) else found[0]


def _phrases(lists: Iterable[str]) -> Iterator[str]:
    """Yield the short items of lists such as "billing or pure tax work", without their filler words."""
    for text in lists:
        for item in _LIST_BREAK.split(text):
            words = [word for word in _WORD.findall(item) if _normal(word) not in _FILLERS]
            if 0 < len(words) <= MAX_AVOIDED_WORDS:
                yield " ".join(words)


def _content_words(text: str) -> Iterator[str]:
    return (word for word in map(_normal, _WORD.findall(text)) if word not in _FILLERS and not word.isdigit())


def _normal(word: str) -> str:
    return fold(word.replace("’", "'"))
