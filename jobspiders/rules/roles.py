"""Compares a posting's title with the profile's `roles` and `exclude_roles`, by what the work is."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from jobspiders.formatting import Progress, no_progress
from jobspiders.parsing.titles.occupation_files import Occupation
from jobspiders.parsing.titles.occupations import Occupations, TitleOccupations
from jobspiders.parsing.titles.terms import RANK_NOUNS
from jobspiders.rules.checks import Check, Result

Relation = Literal["same", "close", "related", "vague", "other"]
# A posting's text, or a function that loads it. That is called only if the title is vague.
Text = str | Callable[[], str | None] | None

_RESULTS: dict[Relation, Result] = {
    "same": "met",
    "close": "met",
    "related": "unknown",
    "vague": "unknown",
    "other": "not_met",
}
_SIMILARITIES: dict[Relation, float] = {"same": 0.95, "close": 0.8, "vague": 0.55, "related": 0.5, "other": 0}
_MAX_TEXT_LENGTH = 6000


class RoleMatch(NamedTuple):
    """How a posting's work compares with the nearest of the wanted roles."""

    relation: Relation
    similarity: float  # from 0 to 1. It orders postings, within a relation and across them
    words: str  # as a person would put it: "registered nurse role"


class Role:
    """One role as the user wrote it, and what the lexicon knows of it."""

    def __init__(self, text: str, lexicon: Occupations) -> None:
        self.text, self._lexicon = text, lexicon
        self.title = title = lexicon.read_title(text)
        self.stems = frozenset(title.terms.stems)
        self.occupations = own = lexicon.named(text) or title.named
        self.same = {*own, *(kind for each in own for kind in lexicon.specialties(each))}
        self.broader = {parent for each in own for parent in lexicon.broader(each)}
        near = {other for each in (*own, *self.broader) for other in lexicon.neighbours(each)}
        near.update(() if own else title.implied)
        self.related = near | {kind for each in near | self.broader for kind in lexicon.specialties(each)}
        names = [text, *(each.name for each in own)]
        self._nouns = {terms.stems[head] for terms in map(lexicon.terms.read, names) for head in terms.heads}

    def relation(self, title: TitleOccupations) -> Relation:
        """Return how a title relates to this role, by the lexicon alone."""
        named, implied, terms = title
        if not self.same.isdisjoint(named):
            return "same"
        has_words = bool(self.stems) and self.stems.issubset(terms.stems)
        if has_words and not self.occupations:
            return "same"
        if not self.same.isdisjoint(implied):
            is_near = not named or not self.broader.isdisjoint(named)
            has_other_noun = any(terms.stems[head] not in RANK_NOUNS | self._nouns for head in terms.heads[:1])
            return "close" if is_near and not has_other_noun else "related"
        if not self.broader.isdisjoint(named):
            return "vague"
        if has_words or not self.related.isdisjoint(named or implied):
            return "related"
        if not named and not implied and self._is_vague(title):
            return "vague"
        return "other"

    def _is_vague(self, title: TitleOccupations) -> bool:
        """Return whether a title has only a rank, or only this role's noun: "Team Member", "Engineer II"."""
        stems, segments = title.terms.stems, title.terms.segments
        first = {term for term, segment in zip(stems, segments, strict=True) if segment == segments[0]}
        return first <= RANK_NOUNS | self._nouns | {"team", "technical", "general"}


class RoleMatcher:
    """Matches titles with the wanted roles. Call `prepare` with a batch of titles, and then `match` or `check` each."""

    def __init__(self, roles: Sequence[str], excluded: Sequence[str], lexicon: Callable[[], Occupations]) -> None:
        self._wanted, self._unwanted = [role for role in roles if role.strip()], excluded
        self._load_lexicon = lexicon
        self._match_title = lru_cache(maxsize=2**17)(self._match_new_title)

    @cached_property
    def lexicon(self) -> Occupations:
        return self._load_lexicon()

    @cached_property
    def roles(self) -> list[Role]:
        return [Role(text, self.lexicon) for text in self._wanted]

    @cached_property
    def _excluded(self) -> list[Role]:
        return [Role(text, self.lexicon) for text in self._unwanted if text.strip()]

    def prepare(self, titles: Iterable[str], progress: Progress = no_progress) -> None:
        """Compare a batch of titles with the roles, which is faster than one at a time."""
        for title in titles if self._wanted else ():
            self._match_title(title)

    def match(self, title: str, text: Text = None) -> RoleMatch:
        """Return how the posting's work compares with the wanted roles. With no roles, every title is vague."""
        if not self._wanted:
            return RoleMatch("vague", _SIMILARITIES["vague"], "")
        match = self._match_title(title)
        if match.relation == "vague" and (description := text() if callable(text) else text):
            return self._match_text(match, description)
        return match

    def check(self, title: str, text: Text = None) -> Check | None:
        """Return the result of `exclude_roles` if that rules the title out, and else that of `roles`, if it is set."""
        if self._unwanted and (role := self._excluded_role(title)):
            return Check("exclude_roles", "not_met", f"{role.text} role", 0)
        if not self._wanted:
            return None
        match = self.match(title, text)
        return Check("roles", _RESULTS[match.relation], match.words, match.similarity)

    def search_words(self, languages: Sequence[str] = ("en",), synonyms: int = 0) -> list[str]:
        """Return what to type into a board's own search to find the roles: each as written, then any `synonyms`."""
        found = {role.text.casefold(): role.text for role in self.roles}
        for role in self.roles:
            for language in languages:
                for title in [title for each in role.occupations for title in each.synonyms(language)][:synonyms]:
                    found.setdefault(title.casefold(), title)
        return list(found.values())

    def _match_new_title(self, title: str) -> RoleMatch:
        read = self.lexicon.read_title(title)
        relations = [(role.relation(read), role) for role in self.roles]
        relation, role = max(relations, key=lambda each: _SIMILARITIES[each[0]])
        return RoleMatch(relation, _SIMILARITIES[relation], _describe(relation, role, read.named))

    def _match_text(self, match: RoleMatch, text: str) -> RoleMatch:
        mentions = self.lexicon.in_text(text[:_MAX_TEXT_LENGTH], fields=True)
        for role in self.roles:
            if any(not role.same.isdisjoint(mention.occupations) for mention in mentions):
                return RoleMatch("close", _SIMILARITIES["close"], f"the text describes {role.text} work")
        return match

    def _excluded_role(self, title: str) -> Role | None:
        """Return the excluded role that a title certainly is. A title that also offers other work is kept."""
        read = self.lexicon.read_title(title)
        for role in self._excluded:
            if not self.lexicon.named(role.text):
                is_excluded = bool(role.stems) and role.stems.issubset(read.terms.stems)
            else:
                # Someone may exclude software engineers, and still want the specialty that they name in `roles`.
                kept = {each for wanted in self.roles if role.same > wanted.same for each in wanted.same}
                is_excluded = bool(read.named) and (role.same - kept).issuperset(read.named)
            if is_excluded:
                return role
        return None


def _describe(relation: Relation, role: Role, named: Sequence[Occupation]) -> str:
    name = next((each.name for each in named if relation != "same" or each in role.same), None)
    match relation:
        case "same":
            return f"{name if name and role.occupations else role.text} role"
        case "close":
            return f"close to {role.text}"
        case "related":
            return f"{name} role, related to {role.text}" if name else f"related to {role.text}"
        case "vague":
            return f"the title does not say whether it is {role.text} work"
        case "other":
            return f"{name} role" if name else "another kind of work"
