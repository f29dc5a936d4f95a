"""Compares a posting's title with the profile's `roles` and `exclude_roles`, by what the work is.

The lexicon decides whether a title is the same work. The model, if there is one, lets in related work that the lexicon
does not know, and orders the titles.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

from jobspiders.formatting import Progress, no_progress
from jobspiders.parsing.titles.job_type import open_levels
from jobspiders.parsing.titles.occupations import Occupations, TitleOccupations
from jobspiders.rules.checks import Check, Result
from jobspiders.rules.role import Relation, Role, role_named

# A posting's text, or a function that loads it. That is called only if the title leaves the work open.
Text = str | Callable[[], str | None] | None

# The model's similarity from which a title is related, and from which it is as good as the same work.
MIN_RELATED, MIN_CLOSE = 0.275, 0.8
# Below these, the model overrules the lexicon's guess that a title is related, close, or the same as a guessed role.
_MIN_NEIGHBOUR, _MIN_CLOSE_WORDS, _MIN_GUESSED = 0.17, 0.3, 0.5
# For each relation: its result, the least and the most that it scores, and its similarity if there is no model.
_GRADES: dict[Relation, tuple[Result, float, float, float]] = {
    "same": ("met", 0.82, 1, 0.8),
    "close": ("met", 0.68, 0.9, 0.6),
    "vague": ("unknown", 0.22, 0.74, 0.55),
    "sibling": ("unknown", 0.3, 0.58, 0.5),  # another specialty of the same occupation. It is never a match by title
    "related": ("unknown", 0.18, 0.72, 0.5),
    "other": ("not_met", 0, 0.15, 0),
}
_SPECIALTY_COST = 0.03  # a specialty that was not asked for ranks below the plain occupation
_MIN_MENTIONS = 2
_MIN_DESCRIPTION_LENGTH = 500
_MAX_REMEMBERED = 200_000
_BATCH_SIZE = 5000


class RoleMatch(NamedTuple):
    """How a posting's work compares with the nearest of the wanted roles."""

    relation: Relation
    similarity: float  # from 0 to 1. It orders postings, within a relation and across them
    words: str  # as a person would put it: "registered nurse role"


class Model(Protocol):
    def similarities(
        self, roles: Sequence[Role], titles: Sequence[TitleOccupations], progress: Progress
    ) -> list[list[float]] | None:
        """Return how alike each title is to each role, from -1 to 1, or None if there is no model."""


class RoleMatcher:
    """Matches titles with the wanted roles. Call `prepare` with a batch of titles, and then `match` or `check` each."""

    def __init__(
        self,
        roles: Sequence[str],
        excluded: Sequence[str],
        lexicon: Callable[[], Occupations],
        model: Model | None = None,
    ) -> None:
        self._wanted = [role for role in roles if role.strip()]
        self._unwanted = [role for role in excluded if role.strip()]
        self._load_lexicon, self._model = lexicon, model
        self._matches: dict[str, RoleMatch] = {}

    @cached_property
    def lexicon(self) -> Occupations:
        return self._load_lexicon()

    @cached_property
    def roles(self) -> list[Role]:
        return [Role(text, self.lexicon) for text in self._wanted]

    def prepare(self, titles: Iterable[str], progress: Progress = no_progress) -> None:
        """Compare a batch of titles with the roles, which is much faster than one at a time."""
        if self._wanted:
            new = [title for title in dict.fromkeys(titles) if title not in self._matches]
            for start in range(0, len(new), _BATCH_SIZE):
                self._match_titles(new[start : start + _BATCH_SIZE], progress)

    def match(self, title: str, text: Text = None) -> RoleMatch:
        """Return how the posting's work compares with the wanted roles. With no roles, every title is vague."""
        if not self._wanted:
            return RoleMatch("vague", _score("vague", None), "")
        match = self._matches.get(title) or self._match_titles([title], no_progress)[0]
        if match.relation in ("vague", "sibling") and (description := text() if callable(text) else text):
            by_text = self._match_text if match.relation == "vague" else self._match_siblings_text
            return by_text(self.lexicon.read_title(title), match, description)
        return match

    def check(self, title: str, text: Text = None) -> Check | None:
        """Return the result of `exclude_roles` if that rules the title out, and else that of `roles`, if it is set."""
        if role := self.excluded_role(title):
            return Check("exclude_roles", "not_met", f"{role.text} role", 0)
        if not self._wanted:
            return None
        match = self.match(title, text)
        return Check("roles", _GRADES[match.relation][0], match.words, match.similarity)

    def search_words(self, languages: Sequence[str] = ("en",), synonyms: int = 0) -> list[str]:
        """Return what to type into a board's own search to find the roles: each as written, then any `synonyms`."""
        found = {role.text.casefold(): role.text for role in self.roles}
        for role in self.roles:
            for language in languages:
                for title in [title for each in role.occupations for title in each.synonyms(language)][:synonyms]:
                    found.setdefault(title.casefold(), title)
        return list(found.values())

    def _match_titles(self, titles: Sequence[str], progress: Progress) -> list[RoleMatch]:
        read = [self.lexicon.read_title(title) for title in titles]
        similarities = self._model.similarities(self.roles, read, progress) if self._model else None
        rows: Sequence[Sequence[float | None]] = similarities or [[None] * len(self.roles)] * len(read)
        matches = [self._best_match(title, row) for title, row in zip(read, rows, strict=True)]
        if len(self._matches) > _MAX_REMEMBERED:
            self._matches = {}
        self._matches.update(zip(titles, matches, strict=True))
        return matches

    def _best_match(self, title: TitleOccupations, similarities: Sequence[float | None]) -> RoleMatch:
        best: tuple[float, Relation, Role] = (-1, "other", self.roles[0])
        relations = [role.relation(title) for role in self.roles]
        for role, relation, similarity in zip(self.roles, relations, similarities, strict=True):
            if relation == "same" and self._is_unwanted_specialty(role, title, relations):
                continue
            if similarity is not None:
                relation = _corrected(relation, similarity, role, title)
            elif relation == "vague" and not title.named:
                similarity = 0.2  # "Team Member" is less likely to fit than related work is
            if relation == "other" and not title.terms.is_readable:
                relation, similarity = "vague", 0
            score = _score(relation, similarity)
            if relation == "same" and role.occupations and set(role.occupations).isdisjoint(title.named):
                score -= _SPECIALTY_COST
            if score > best[0]:
                best = score, relation, role
        score, relation, role = best
        return RoleMatch(relation, score, _describe(relation, role, title))

    def _is_unwanted_specialty(self, role: Role, title: TitleOccupations, relations: Sequence[Relation]) -> bool:
        """Return whether a title is a kind of this role, while the user has named only other kinds of it.

        Someone who seeks "backend engineer" and "software engineer" adds the second for titles that name no specialty.
        """
        own = set(role.occupations)
        of_kinds = {relation for each, relation in zip(self.roles, relations, strict=True) if own & each.broader}
        return of_kinds == {"sibling"}

    def _match_siblings_text(self, title: TitleOccupations, match: RoleMatch, text: str) -> RoleMatch:
        """Accept a title of another specialty if the description speaks far more of a wanted one."""
        own = sum(role_named(each.name, self.lexicon).mentions(text) for each in title.named)
        mentions, role = _most_mentioned([role for role in self.roles if role.siblings.issuperset(title.named)], text)
        return _described(role, mentions) if mentions > 2 * own else match

    def _match_text(self, title: TitleOccupations, match: RoleMatch, text: str) -> RoleMatch:
        """Let the description decide what a vague title leaves open."""
        mentions, role = _most_mentioned(self.roles, text)
        if mentions >= _MIN_MENTIONS:
            return _described(role, mentions)
        if mentions or len(text) < _MIN_DESCRIPTION_LENGTH or not title.terms.is_readable:
            return match
        return RoleMatch("vague", 0.85 * match.similarity, f"neither title nor text names {role.text} work")

    @cached_property
    def _excluded(self) -> list[Role]:
        return [Role(text, self.lexicon) for text in self._unwanted]

    def excluded_role(self, title: str) -> Role | None:
        """Return the excluded role that a title certainly is. A title that also offers other work is kept."""
        if not self._unwanted:
            return None
        read = self.lexicon.read_title(title)
        return next((role for role in self._excluded if self._is_excluded(read, role)), None)

    def _is_excluded(self, title: TitleOccupations, role: Role) -> bool:
        # "Travel nurse" is one title of an occupation, and not its name, so it rules out only itself.
        if not role.is_whole_occupation or any(role.same == wanted.same for wanted in self.roles):
            is_the_job = not role.occupations or not role.same.isdisjoint(title.named)
            return is_the_job and bool(role.stems) and role.stems.issubset(title.terms.stems)
        # Someone may exclude software engineers, and still want the specialty that they name in `roles`.
        kept = {each for wanted in self.roles if role.same > wanted.same for each in wanted.same}
        return bool(title.named) and (role.same - kept).issuperset(title.named)


def _most_mentioned(roles: Sequence[Role], text: str) -> tuple[int, Role]:
    return max(((role.mentions(text), role) for role in roles), key=lambda each: each[0])


def _described(role: Role, mentions: int) -> RoleMatch:
    return RoleMatch("close", _score("close", min(0.3 + 0.1 * mentions, 0.9)), f"the text describes {role.text} work")


def _corrected(relation: Relation, similarity: float, role: Role, title: TitleOccupations) -> Relation:
    """Return the lexicon's relation, unless the model's similarity speaks clearly against it."""
    if relation in ("related", "other"):
        # The model cannot tell a nurse from a nursing assistant, so it yields where the lexicon knows both.
        if similarity >= MIN_CLOSE and not (title.named and role.occupations):
            return "close"
        return "related" if similarity >= MIN_RELATED else "other" if similarity < _MIN_NEIGHBOUR else relation
    if relation == "close" and similarity < _MIN_CLOSE_WORDS and role.overlapping.isdisjoint(title.named):
        return "related"
    if relation not in ("vague", "sibling") and role.is_guessed and similarity < _MIN_GUESSED:
        return relation if role.stems.issubset(title.terms.stems) else "related"
    return relation


def _score(relation: Relation, similarity: float | None) -> float:
    _, least, most, usual = _GRADES[relation]
    return least + (most - least) * min(max(usual if similarity is None else similarity, 0), 1)


def _describe(relation: Relation, role: Role, title: TitleOccupations) -> str:
    name = next((each.name for each in title.named if relation != "same" or each in role.same), None)
    match relation:
        case "same":
            is_as_asked = role.is_whole_occupation and not set(role.occupations).isdisjoint(title.named)
            is_as_asked = is_as_asked and not open_levels(role.text)  # the posting may be at another level
            return f"{name if name and not is_as_asked else role.text} role"
        case "close":
            return f"close to {role.text}"
        case "sibling":
            return f"another specialty: {name}"
        case "related":
            return f"related work: {name}" if name else f"related to {role.text}, but may be other work"
        case "vague":
            return f"the title does not say whether it is {role.text} work"
        case "other":
            return f"other work: {name}" if name else "other work"
