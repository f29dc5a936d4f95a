"""Measures how alike the work in two titles is, with an embedding model and the occupation lexicon.

The model alone rates titles by their wording. So each title's vector is moved towards the occupations that it names or
lies near, and each occupation's towards its neighbours. That puts "Litigation Associate" near "Corporate Counsel".
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from jobspiders.parsing.titles.occupations import Occupations, TitleOccupations

Vectors = NDArray[np.float32]

# These were tuned with benchmarks/roles.py.
_WHITENING, _WHITENING_FLOOR = 0.25, 0.3
_SHARPNESS = 9  # how much the nearest occupations outweigh the rest
_NAMED, _IMPLIED = 0.3, 0.15
_EVENNESS = 0.3  # how far a title between several occupations is moved as much as one that is close to one
_NEIGHBOURS, _FAMILY = 0.7, 0.3


class TitleSpace:
    """Gives each title a vector of unit length. The product of two is near 1 for the same work, and 0 for unrelated."""

    def __init__(self, lexicon: Occupations, embed: Callable[[Sequence[str]], Vectors]) -> None:
        occupations = list(lexicon.by_id.values())
        self.rows = {occupation: row for row, occupation in enumerate(occupations)}
        names = [
            (row, " ".join(lexicon.terms.read(title).words) or title)
            for each, row in self.rows.items()
            for title in each.synonyms("en") or each.synonyms()
        ]
        vectors = embed([name for _, name in names])
        # Whitening plays down what all job titles have in common.
        self._mean = vectors.mean(axis=0)
        centred = vectors - self._mean
        variances, axes = np.linalg.eigh(centred.T @ centred)
        self._whitening = axes * (variances + _WHITENING_FLOOR * variances.mean()) ** -_WHITENING
        firsts = np.searchsorted([row for row, _ in names], range(len(occupations)))
        self._centres = _unit(np.add.reduceat(self._whitened(vectors), firsts))

        links = np.zeros((len(occupations), len(occupations)), np.float32)
        for occupation, row in self.rows.items():
            for key in filter(None, (occupation.kind_of, *occupation.overlaps, *occupation.neighbours)):
                other = self.rows[lexicon.by_id[key]]
                links[row, other] = links[other, row] = 1
        families = np.array([each.family or each.id for each in occupations])
        same_family = (families[:, None] == families).astype(np.float32)
        around = _NEIGHBOURS * _unit(links @ self._centres) + _FAMILY * _unit(same_family @ self._centres)
        self.occupations = _unit(self._centres + around)

    def place(self, titles: Sequence[TitleOccupations], embedded: Vectors) -> Vectors:
        """Return the vectors of titles, given what the lexicon and the model each made of them."""
        vectors = self._whitened(embedded)
        weights = np.exp(_SHARPNESS * vectors @ self._centres.T)
        weights /= weights.sum(axis=1, keepdims=True)
        for row, (named, implied, _) in enumerate(titles):
            for found, weight in ((named, _NAMED), (implied, _IMPLIED)):
                for occupation in found:
                    weights[row, self.rows[occupation]] += weight / len(found)
        shifts = weights @ self.occupations
        return _unit(vectors + shifts / np.linalg.norm(shifts, axis=1, keepdims=True) ** _EVENNESS)

    def _whitened(self, vectors: Vectors) -> Vectors:
        return _unit((vectors - self._mean) @ self._whitening)


def _unit(vectors: Vectors) -> Vectors:
    lengths = np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return np.asarray(vectors / lengths, np.float32)
