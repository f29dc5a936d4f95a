"""Keeps the model's vector for each title in a file, so that no title is embedded twice."""

import logging
import time
from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from jobspiders.errors import JobspidersError
from jobspiders.formatting import Progress, no_progress
from jobspiders.parsing import embeddings
from jobspiders.rules.identity import short_hash
from jobspiders.store.locking import file_lock

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from jobspiders.parsing.titles.occupations import Occupations
    from jobspiders.parsing.titles.similarity import TitleSpace

logger = logging.getLogger(__name__)

RETRY_SECONDS = 3600
_BATCH_SIZE = 500
_KEY_SIZE, _HEADER_SIZE = 8, 2


class TitleVectors:
    """The embedding model of one home, with its caches. The model is loaded only for a title that is not cached."""

    def __init__(self, model: str, home: Path, *, allow_download: bool = True) -> None:
        self._model, self._home, self._allow_download = model, home, allow_download
        name = f"titles-{short_hash(str(embeddings.model_folder(model, home) or model))[:8]}.vectors"
        self._titles = VectorFile(home / "cache" / name)
        # The lexicon's own titles are the same in every home.
        self._names = VectorFile(user_cache_path("jobspiders", appauthor=False) / name)
        self._failure = home / "cache" / f"{name}.failed"
        self._spaces: dict[Occupations, TitleSpace] = {}

    @property
    def was_used(self) -> bool:
        """Return whether this home has had the model. This is quick, and imports none of the model's libraries."""
        return self._titles.path.exists()

    def fetch(self, progress: Progress = no_progress) -> bool:
        """Return whether the model can be used, after downloading it if necessary. A failure is retried hourly."""
        if self.was_used or not self._allow_download:
            return self.was_used
        if self._failure.exists() and time.time() - self._failure.stat().st_mtime < RETRY_SECONDS:
            return False
        try:
            self._titles.add(["title"], embeddings.fetch(self._model, self._home, progress).embed(["title"]))
        except JobspidersError as error:
            self.give_up(error)
            return False
        return True

    def give_up(self, error: JobspidersError) -> None:
        """Report that the model cannot be used, and make sure that postings are filtered again once it can."""
        logger.warning("Roles are matched by the list of occupations alone. %s", error)
        try:
            self._failure.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._failure.touch()
            self._titles.path.unlink(missing_ok=True)
        except OSError:
            logger.debug("Could not write in %s", self._failure.parent, exc_info=True)

    def of_titles(self, texts: Sequence[str], progress: Progress = no_progress) -> "NDArray[np.float32]":
        return self._cached(self._titles, texts, progress)

    def space(self, lexicon: "Occupations", progress: Progress = no_progress) -> "TitleSpace":
        """Return the space in which titles are compared. It is built once, from the vectors of the lexicon's titles."""
        from jobspiders.parsing.titles.similarity import TitleSpace  # numpy is slow to import

        if lexicon not in self._spaces:
            self._spaces[lexicon] = TitleSpace(lexicon, lambda names: self._cached(self._names, names, progress))
        return self._spaces[lexicon]

    @cached_property
    def _embedder(self) -> embeddings.Embedder:
        return embeddings.fetch(self._model, self._home)

    def _cached(self, cache: "VectorFile", texts: Sequence[str], progress: Progress) -> "NDArray[np.float32]":
        missing = [text for text in dict.fromkeys(texts) if text not in cache]
        for start in range(0, len(missing), _BATCH_SIZE):
            batch = missing[start : start + _BATCH_SIZE]
            cache.add(batch, self._embedder.embed(batch))
            if len(missing) > _BATCH_SIZE:
                progress("Reading job titles", start + len(batch), len(missing) - start - len(batch))
        return cache.get(texts)


class VectorFile:
    """A file that only grows: the length of its vectors, and then each text's hash and vector, one byte a number."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __contains__(self, text: str) -> bool:
        return _key(text) in self._rows

    def get(self, texts: Sequence[str]) -> "NDArray[np.float32]":
        """Return a matrix with one row of unit length for each text."""
        import numpy as np

        numbers = np.frombuffer(b"".join([self._rows[_key(text)] for text in texts]), np.int8)
        vectors = numbers.reshape(len(texts), -1).astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def add(self, texts: Sequence[str], vectors: "NDArray[np.float32]") -> None:
        """Keep the vectors. If the file cannot be written, they are kept for this process only."""
        scaled = (127 * vectors / abs(vectors).max(axis=1, keepdims=True)).round().astype("int8")
        rows = {_key(text): vector.tobytes() for text, vector in zip(texts, scaled, strict=True)}
        self._rows.update(rows)
        dimensions = vectors.shape[1]
        try:
            with file_lock(self.path.with_suffix(".lock"), wait=None), self.path.open("ab") as file:
                if (size := file.tell()) < _HEADER_SIZE:
                    file.truncate(0)
                    file.write(dimensions.to_bytes(_HEADER_SIZE))
                else:  # a process that was killed may have left half a row
                    file.truncate(size - (size - _HEADER_SIZE) % (_KEY_SIZE + dimensions))
                file.write(b"".join(key + vector for key, vector in rows.items()))
        except OSError:
            logger.debug("Could not write %s", self.path, exc_info=True)

    @cached_property
    def _rows(self) -> dict[bytes, bytes]:
        try:
            data = self.path.read_bytes()
        except OSError:
            return {}
        size = _KEY_SIZE + int.from_bytes(data[:_HEADER_SIZE])
        starts = range(_HEADER_SIZE, len(data) - size + 1, size)
        return {data[start : start + _KEY_SIZE]: data[start + _KEY_SIZE : start + size] for start in starts}


def _key(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=_KEY_SIZE).digest()
