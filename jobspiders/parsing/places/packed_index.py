"""An index by name that is kept as bytes. Scouting meets every country, whose towns take 200 MB as Python objects."""

import zlib
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

import msgspec

T = TypeVar("T")

_MAX_DECODED = 2**12
_decode_entry = msgspec.msgpack.Decoder(tuple[str, msgspec.Raw]).decode


def pack(index: Mapping[str, object]) -> bytes:
    """Return the bytes that `PackedIndex` reads, on this kind of machine."""
    entries = list(map(msgspec.msgpack.encode, index.items()))
    by_hash = sorted((_hash(key), number) for number, key in enumerate(index))
    columns = [each[0] for each in by_hash], [each[1] for each in by_hash], accumulate(map(len, entries), initial=0)
    return msgspec.msgpack.encode([*(array("I", column).tobytes() for column in columns), b"".join(entries)])


class PackedIndex(Mapping[str, T]):
    """A mapping whose values are decoded when they are asked for. A process needs few of them."""

    def __init__(self, packed: bytes, value_type: type[T]) -> None:
        *columns, self._entries = msgspec.msgpack.decode(packed, type=list[memoryview])
        self._hashes, self._numbers, self._offsets = (column.cast("I") for column in columns)
        self._decode = msgspec.msgpack.Decoder(value_type).decode
        self._alike = lru_cache(maxsize=_MAX_DECODED)(self.ignoring_spaces)

    def __getitem__(self, key: str) -> T:
        return self._alike(key)[key]

    def __iter__(self) -> Iterator[str]:
        return (self._entry(number)[0] for number in range(len(self)))

    def __len__(self) -> int:
        return len(self._numbers)

    def ignoring_spaces(self, key: str) -> dict[str, T]:
        """Return the entries whose key is this one, wherever either has spaces."""
        wanted, letters = _hash(key), key.replace(" ", "")
        numbers = self._numbers[bisect_left(self._hashes, wanted) : bisect_right(self._hashes, wanted)]
        entries = map(self._entry, numbers)
        return {name: self._decode(value) for name, value in entries if name.replace(" ", "") == letters}

    def _entry(self, number: int) -> tuple[str, msgspec.Raw]:
        return _decode_entry(self._entries[self._offsets[number] : self._offsets[number + 1]])


def _hash(key: str) -> int:
    return zlib.crc32(key.replace(" ", "").encode(errors="surrogatepass"))
