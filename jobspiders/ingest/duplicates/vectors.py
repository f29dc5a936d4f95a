"""Turns descriptions into unit vectors, as a hashed bag of tokens or with the search's embedding model."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from typing import TYPE_CHECKING
from zlib import crc32

from jobspiders.home import Home
from jobspiders.patterns import lazy_compile

if TYPE_CHECKING:  # slow to import, and most runs compare no texts
    import numpy as np
    from numpy.typing import NDArray

logger = logging.getLogger(__name__)

DIMENSIONS = 4096
# Chinese and Japanese have no spaces, so there each character is a token.
_TOKEN = lazy_compile(r"[^\W\u3040-\u9fff]+[+#]*|[\u3040-\u9fff]")
_COMMON = frozenset(
    re.findall(
        r"\w+",
        """a an and are as at be by for from has have in is it of on or our s that the their this to we will with you
        your ll re der die das und mit für in zu von wir du sie de des du et la le les en un une y el con para""",
    )
)


@dataclass(frozen=True)
class Vectors:
    """One way of turning texts into vectors. `of` does the conversion."""

    provider: str
    model: str
    of: Callable[[list[str]], "NDArray[np.float32]"]

    def cosines(self, texts: list[str]) -> list[list[float]]:
        """Return the cosine similarity of every pair of texts."""
        import numpy as np

        vectors = self.of(texts)
        # `@` wakes BLAS threads, which then spin on every core.
        return [row.tolist() for row in np.einsum("ik,jk->ij", vectors, vectors)]


def chosen_vectors(home: Home) -> Vectors:
    """Return the kind of vectors that the config asks for, or hashed ones if the model is missing."""
    if home.config.clusters.vectors == "hashed":
        return HASHED
    from jobspiders.search.embeddings import load_model

    if embedder := load_model(home):
        return Vectors("local", embedder.name, embedder.embed)
    _warn_once()  # grouping precedes each digest, which must not fail because the model is missing
    return HASHED


@cache
def _warn_once() -> None:
    logger.warning('clusters.vectors is "embeddings", but the search has no model; using hashed tokens until it has')


def hashed(texts: Iterable[str]) -> "NDArray[np.float32]":
    """Return a hashed bag-of-tokens vector for each text."""
    import numpy as np

    return np.array([hashed_vector(tokens(text)) for text in texts], dtype=np.float32)


def tokens(text: str) -> Counter[str]:
    return Counter(chain.from_iterable(map(_line_tokens, text.split("\n"))))


@lru_cache(maxsize=1024)  # the descriptions that are compared share most of their lines
def _line_tokens(line: str) -> list[str]:
    return _TOKEN.findall(line.casefold())


def content_tokens(text: str) -> Counter[str]:
    """Count the tokens in a text, leaving out stop words."""
    counts = tokens(text)
    for word in _COMMON & counts.keys():
        del counts[word]
    return counts


def hashed_vector(counts: Counter[str]) -> "NDArray[np.float64]":
    """Return token counts as a unit vector, using the hashing trick."""
    import numpy as np

    hashes = np.fromiter(map(crc32, map(str.encode, counts)), np.int64, len(counts))
    # One bit of the hash gives a sign, so that tokens which share a slot cancel out on average.
    weights = np.fromiter(counts.values(), np.float64, len(counts)) * (1 - 2 * (hashes >> 31))
    sums = np.bincount(hashes % DIMENSIONS, weights, DIMENSIONS).astype(np.float64, copy=False)
    return sums / (float(np.linalg.norm(sums)) or 1)


HASHED = Vectors("hashed", f"bag-of-tokens-{DIMENSIONS}", hashed)
