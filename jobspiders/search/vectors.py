"""Stores one embedding vector for each distinct title, in three append-only files.

A query compares the signs of all vectors, 48 bytes each, and then reads the few closest in full, 384 bytes each.
"""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from jobspiders.formatting import Progress, progress_counter
from jobspiders.items import Record
from jobspiders.parsing.embeddings import Embedder
from jobspiders.rules.visibility import is_public
from jobspiders.search.documents import title_key
from jobspiders.store import Store, postings, searchable
from jobspiders.store.locking import file_lock
from jobspiders.store.progress import Position
from jobspiders.store.statements import chunks

_STEP_SIZE = 2000
_BATCH = 256
_SCALE = 400  # no component of a unit vector of this size comes near 127/400
_CANDIDATES = 1000
_MAX_NEIGHBOURS = 500
_MIN_SIMILARITY = 0.55
_MAX_SIMILARITY_GAP = 0.25  # below the closest title, since any two kinds of engineer are fairly similar
_BLOCK = 8192


class State(msgspec.Struct):
    """Says how many rows of the files are valid. It is written last and atomically, so a killed writer does no harm."""

    model: str
    count: int = 0
    position: Position = msgspec.field(default_factory=Position)


class Vectors:
    """The title vectors of a home, with a nearest-neighbour search over them."""

    def __init__(self, folder: Path, store: Store, embedder: Embedder) -> None:
        self.path, self._lock_path = folder / "titles", folder / "titles.lock"
        self._store, self._embedder = store, embedder
        self._sign_words = -(-embedder.dimensions // 64)
        self._widths = {"keys": 8, "signs": 8 * self._sign_words, "values": embedder.dimensions}

    def state(self) -> State:
        """Return the saved state, or an empty one if the files are missing, damaged or from another model."""
        try:
            state = msgspec.json.decode((self.path / "state.json").read_bytes(), type=State)
            whole = all((self.path / name).stat().st_size >= state.count * size for name, size in self._widths.items())
        except (FileNotFoundError, msgspec.DecodeError):
            return State(self._embedder.name)
        return state if whole and state.model == self._embedder.name else State(self._embedder.name)

    def revision(self) -> int:
        """Return the store revision up to which titles are embedded."""
        position = self.state().position
        with self._store.read() as db:
            return position.revision if position.is_in(db) else 0

    def is_current(self) -> bool:
        revision = self.revision()
        with self._store.read() as db:
            return revision == postings.latest_revision(db)

    def catch_up(
        self, progress: Progress, *, wait: float | None, stop: Callable[[], bool], rebuild: bool = False
    ) -> None:
        """Embed the new titles. Do nothing if another writer still has the lock after `wait` seconds."""
        if not rebuild and self.is_current():
            return
        with file_lock(self._lock_path, wait) as has_lock:
            if has_lock:
                if rebuild or not self.state().count:
                    shutil.rmtree(self.path, ignore_errors=True)
                self._apply_changes(progress, stop)

    def nearest(self, text: str, *, public: bool) -> list[tuple[int, float]]:
        """Return the keys of the titles that are closest in meaning to `text`, with their cosines, closest first."""
        try:
            return self._nearest(text, count, public=public) if (count := self.state().count) else []
        except FileNotFoundError:  # a rebuild has just begun
            return []

    def _nearest(self, text: str, count: int, *, public: bool) -> list[tuple[int, float]]:
        [vector], keys = self._embedder.embed([text]), self._keys(count)
        rows = self._closest_signs(vector, count)
        rows = rows[keys[rows] % 2 == 0] if public else rows
        size = self._widths["values"]
        with (self.path / "values").open("rb", buffering=0) as file:
            values = b"".join(os.pread(file.fileno(), size, row * size) for row in rows.tolist())
        # Not `@`, whose threads spin while they wait for a busy core.
        cosines = np.einsum(
            "ij,j", np.frombuffer(values, np.int8).reshape(-1, size).astype(np.float32), vector / _SCALE
        )
        best = np.argsort(-cosines, kind="stable")[:_MAX_NEIGHBOURS]
        best = best[cosines[best] >= max(_MIN_SIMILARITY, cosines.max(initial=0) - _MAX_SIMILARITY_GAP)]
        return list(zip(keys[rows[best]].tolist(), cosines[best].tolist(), strict=True))

    def append(self, state: State, keys: NDArray[np.uint64], vectors: NDArray[np.float32]) -> None:
        """Append rows to the files. The caller must hold the lock, and the rows count only after `save`."""
        self.path.mkdir(mode=0o700, exist_ok=True)
        values = np.clip(np.rint(vectors * _SCALE), -127, 127).astype(np.int8)
        parts = {"keys": keys.tobytes(), "signs": self._signs(vectors).tobytes(), "values": values.tobytes()}
        for name, data in parts.items():
            with (self.path / name).open("ab") as file:
                file.truncate(state.count * self._widths[name])
                file.write(data)
        state.count += len(keys)

    def save(self, state: State) -> None:
        """Flush the files, and then write the state that makes their new rows valid."""
        for name in self._widths:
            with (self.path / name).open("ab") as file:
                os.fsync(file.fileno())
        draft = self.path / "state.draft"
        draft.write_bytes(msgspec.json.encode(state))
        draft.replace(self.path / "state.json")

    def _apply_changes(self, progress: Progress, stop: Callable[[], bool]) -> None:
        advance = progress_counter(progress, "Embedding postings' titles")
        self.path.mkdir(mode=0o700, exist_ok=True)
        state, after = self.state(), self.revision()
        while not stop():
            with self._store.read() as db:
                position = Position.at(db, searchable.step_after(db, after, _STEP_SIZE))
                changed = [record for batch in postings.revised(db, after, position.revision) for record in batch]
            if position.revision == after:
                return
            if self._add(state, [record for record in changed if not record.closed_at], stop):
                state.position, after = position, position.revision
                advance(len(changed))
            self.save(state)

    def _add(self, state: State, records: list[Record], stop: Callable[[], bool]) -> bool:
        """Embed the titles that are new. Return False if it was stopped before the last one."""
        by_key = {title_key(each.posting.title, private=not is_public(each)): each.posting.title for each in records}
        keys = np.fromiter(by_key, np.uint64)
        new = np.setdiff1d(keys, self._already_embedded(keys, state.count)).tolist()
        for batch in chunks(sorted(new, key=lambda key: len(by_key[key])), _BATCH):
            if stop():
                return False
            self.append(state, np.array(batch, np.uint64), self._embedder.embed([by_key[key] for key in batch]))
        return True

    def _already_embedded(self, keys: NDArray[np.uint64], count: int) -> NDArray[np.uint64]:
        """Return those of `keys` that have a vector, and a few other keys. A 20-bit filter avoids sorting millions."""
        held, sieve = self._keys(count), np.zeros(1 << 20, bool)
        sieve[keys >> 43] = True
        return np.compress(sieve[held >> 43], held)

    def _keys(self, count: int) -> NDArray[np.uint64]:
        return (
            np.asarray(np.memmap(self.path / "keys", np.uint64, "r", shape=count)) if count else np.empty(0, np.uint64)
        )

    def _signs(self, vectors: NDArray[np.float32]) -> NDArray[np.uint64]:
        padding = (0, 0), (0, 64 * self._sign_words - vectors.shape[1])
        return np.packbits(np.pad(vectors > 0, padding), axis=1).view(np.uint64)

    def _closest_signs(self, vector: NDArray[np.float32], count: int) -> NDArray[np.intp]:
        """Return the rows whose sign bits are nearest to the vector's, by Hamming distance."""
        if count <= _CANDIDATES:
            return np.arange(count)
        signs = np.asarray(np.memmap(self.path / "signs", np.uint64, "r", shape=count * self._sign_words))
        wanted, distances = np.tile(self._signs(vector[None])[0], _BLOCK), np.zeros(count, np.int32)
        # Blocks stay in the processor's cache, and numpy adds long columns much faster than it sums short rows.
        for start in range(0, count, _BLOCK):
            block = signs[start * self._sign_words : (start + _BLOCK) * self._sign_words]
            for column in np.bitwise_count(block ^ wanted[: len(block)]).reshape(-1, self._sign_words).T:
                distances[start : start + _BLOCK] += column
        return np.flatnonzero(distances <= np.partition(distances, _CANDIDATES)[_CANDIDATES])
