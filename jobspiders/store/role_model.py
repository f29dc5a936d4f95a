"""Rates how alike titles are to the wanted roles, with the embedding model and its caches."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from jobspiders.errors import JobspidersError
from jobspiders.formatting import Progress
from jobspiders.parsing.titles.occupations import Occupations, TitleOccupations
from jobspiders.parsing.titles.terms import RANK_NOUNS
from jobspiders.rules.role import Role
from jobspiders.store.title_vectors import TitleVectors

if TYPE_CHECKING:
    from jobspiders.parsing.titles.similarity import TitleSpace, Vectors

# A title whose occupation is less like every role than this is not worth embedding.
_MIN_TO_EMBED = 0.05
_MAX_WORDS = 12


class RoleModel:
    """The model behind one matcher, whose roles never change. Nothing is loaded until a title is compared."""

    def __init__(self, vectors: TitleVectors, lexicon: Callable[[], Occupations]) -> None:
        self._vectors, self._lexicon = vectors, lexicon
        self._loaded: tuple[TitleSpace, Vectors] | None = None

    def similarities(
        self, roles: Sequence[Role], titles: Sequence[TitleOccupations], progress: Progress
    ) -> list[list[float]] | None:
        """Return how alike each title is to each role, from -1 to 1, or None if the model cannot be had."""
        if not self._vectors.fetch(progress):
            return None
        try:
            return self._compare(roles, titles, progress)
        except JobspidersError as error:
            self._vectors.give_up(error)
            return None

    def _compare(
        self, roles: Sequence[Role], titles: Sequence[TitleOccupations], progress: Progress
    ) -> list[list[float]]:
        if not self._loaded:
            space = self._vectors.space(self._lexicon(), progress)
            self._loaded = space, self._place(space, [role.title for role in roles], progress)
        space, wanted = self._loaded
        is_near = ((space.occupations @ wanted.T).max(axis=1) >= _MIN_TO_EMBED).tolist()
        role_terms = frozenset[str]().union(*(role.stems for role in roles)) - RANK_NOUNS
        rows = [
            row
            for row, (named, implied, terms) in enumerate(titles)
            if not named
            or not role_terms.isdisjoint(terms.stems)
            or any(is_near[space.rows[each]] for each in named + implied)
        ]
        similarities = [[0.0] * len(roles)] * len(titles)
        if rows:
            found = self._place(space, [titles[row] for row in rows], progress) @ wanted.T
            for row, values in zip(rows, found.tolist(), strict=True):
                similarities[row] = values
        return similarities

    def _place(self, space: "TitleSpace", titles: Sequence[TitleOccupations], progress: Progress) -> "Vectors":
        texts = [" ".join(dict.fromkeys(title.terms.words[:_MAX_WORDS])) for title in titles]
        return space.place(titles, self._vectors.of_titles(texts, progress))
