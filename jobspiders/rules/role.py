"""One wanted role, and what the occupation lexicon alone says about a title or a description."""

import re
from functools import cached_property, lru_cache
from typing import Literal

from jobspiders.parsing.titles.occupations import Occupations, TitleOccupations
from jobspiders.parsing.titles.terms import RANK_NOUNS, join_pairs
from jobspiders.parsing.titles.vocabulary import word_set
from jobspiders.parsing.titles.words import relatives, stem

Relation = Literal["same", "close", "sibling", "related", "vague", "other"]

# A title made only of these may be any work: "Team Member", "Summer Intern", "Associate II".
_ANY_WORK = word_set(
    "team member associate specialist professional intern internship coop trainee apprentice student graduate staff"
)
_LEARNERS = word_set("intern internship coop trainee apprentice student graduate")
# Beside one of the above, these do not say what the work is either: a "Research Intern" may write software.
_ANY_FIELD = frozenset(map(stem, ("research", "technical", "technology")))
_MAX_TEXT_LENGTH = 8000


class Role:
    """A role as the user wrote it, with the occupations that are the same work, broader, or related."""

    def __init__(self, text: str, lexicon: Occupations) -> None:
        self.text, self._lexicon = text, lexicon
        self.title = title = lexicon.read_title(text)
        self.stems = frozenset(title.terms.stems)
        self.occupations = own = lexicon.named(text) or title.named
        # "Insurance processing clerk" is not a known title, so its occupation is a guess from some of its words.
        self.is_guessed = bool(own) and not lexicon.named(text) and self.stems.isdisjoint(_LEARNERS)
        self._trade = lexicon.in_family(self.stems - _LEARNERS)  # for a role such as "finance" or "sales intern"
        self.same = {*own, *(kind for each in own for kind in lexicon.specialties(each))}
        self.broader = {parent for each in own for parent in lexicon.broader(each)}
        self.overlapping = {lexicon.by_id[key] for each in own for key in each.overlaps}
        self.siblings = {kind for each in self.broader for kind in lexicon.specialties(each)} - self.same - self.broader
        near = {other for each in (*own, *self.broader) for other in lexicon.neighbours(each)}
        near.update(() if own else title.implied)
        self.related = near | {kind for each in near | self.broader for kind in lexicon.specialties(each)}
        self._names = [lexicon.terms.read(name) for name in (text, *(each.name for each in own))]
        self.nouns = {terms.stems[head] for terms in self._names for head in terms.heads}
        # An "Engineering Intern" may be any kind of engineer.
        trades = {stem(trade) for noun in self.nouns - RANK_NOUNS for trade in relatives(noun)}
        self._any_work = _ANY_WORK | trades
        self._general_terms = RANK_NOUNS | self.nouns
        self._vague_terms = _ANY_WORK | (self._general_terms if self.nouns - RANK_NOUNS else self.nouns)

    @cached_property
    def is_part_of_occupation(self) -> bool:
        """Whether the lexicon lists the role under an occupation that it is no synonym of, as with "sommelier"."""
        titles = (title for each in self.occupations for title in each.includes)
        is_listed = any(self.stems == set(self._lexicon.terms.read(title).stems) for title in titles)
        return is_listed and not self._is_occupations_name

    @cached_property
    def is_whole_occupation(self) -> bool:
        """Whether the role is another name for an occupation, such as "attorney", and not a narrower one."""
        if self._is_occupations_name:
            return True
        if self.is_part_of_occupation:
            return False
        titles = (self._lexicon.terms.read(title) for each in self.occupations for title in each.synonyms("en"))
        return bool(self._lexicon.named(self.text)) and not any(self.stems > set(title.stems) for title in titles)

    @property
    def _is_occupations_name(self) -> bool:
        return any(self.stems == set(name.stems) for name in self._names[1:])

    def relation(self, title: TitleOccupations) -> Relation:
        """Return how a title relates to this role."""
        named, implied, terms = title
        if not self.same.isdisjoint(named):
            return "same"
        has_words = bool(self.stems) and self.stems.issubset(terms.stems)
        if has_words and not self.occupations:
            return "same"
        if not (self.overlapping.isdisjoint(named) and self._trade.isdisjoint(named or implied)):
            return "close"
        if not _LEARNERS.isdisjoint(terms.stems) and (self._any_work | _ANY_FIELD).issuperset(terms.stems):
            return "vague"
        if not self.same.isdisjoint(implied):
            if named:
                # A "Software Engineer, Infrastructure" is close to an infrastructure engineer.
                has_noun = not (self.nouns - RANK_NOUNS).isdisjoint(terms.stems)
                is_near = not self.broader.isdisjoint(named) or (has_noun and not self.related.isdisjoint(named))
                return "close" if is_near else "related"
            return "close" if self._general_terms.issuperset(terms.stems[at] for at in terms.heads[:1]) else "related"
        if not self.broader.isdisjoint(named) or (terms.stems and self._any_work.issuperset(terms.stems)):
            return "vague"
        if named and self.siblings.issuperset(named):
            return "sibling"
        if has_words or not self.related.isdisjoint(named or implied):
            return "related"
        return "vague" if not named and not implied and self._is_vague(title) else "other"

    def mentions(self, text: str) -> int:
        """Return how often a description names this role, or the field that sets it apart, such as "backend"."""
        return len(self._spellings.findall(join_pairs(text[:_MAX_TEXT_LENGTH].lower())))

    def _is_vague(self, title: TitleOccupations) -> bool:
        """Return whether a title names no work, or no more than this role's noun: "Team Member", "Engineer II"."""
        stems, segments = title.terms.stems, title.terms.segments
        job = {term for term, segment in zip(stems, segments, strict=True) if segment == segments[0]}
        if not job.isdisjoint(self.nouns - RANK_NOUNS):
            return job <= self._vague_terms
        return (_ANY_WORK | self.nouns).issuperset(stems)

    @cached_property
    def _spellings(self) -> re.Pattern[str]:
        written = [self.text, *(title for each in self.same for title in each.synonyms())]
        titles = {join_pairs(title.lower()) for title in written}
        if self.broader:
            titles.update(" ".join(name.words[:-1]) for name in self._names[1:])
        # Two letters, such as "PA" and "OR", mean other things in a sentence.
        phrases = sorted((re.findall(r"[\w+#&]+", title) for title in titles if len(title) > 2), key=len, reverse=True)
        either = "|".join("[ -]?".join(map(re.escape, words)) for words in phrases if words)
        return re.compile(rf"\b(?:{either or '(?!)'})(?:s|in|innen|e)?(?!\w)")


@lru_cache(maxsize=1024)
def role_named(text: str, lexicon: Occupations) -> Role:
    """Return the role with this name. It is cached, since relating it to the other occupations is slow."""
    return Role(text, lexicon)
