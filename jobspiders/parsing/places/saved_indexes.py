"""Builds each of the gazetteer's indexes only once, for this process and for later ones."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.metadata import version
from typing import TypeVar

from jobspiders.parsing.cache_files import cached_file, checksum_of
from jobspiders.parsing.places import city_table
from jobspiders.parsing.places.packed_index import PackedIndex, pack

T = TypeVar("T")


def saved(name: str, value_type: type[T], build: Callable[[], Mapping[str, T]]) -> PackedIndex[T]:
    """Return the saved index of this name, and build it if there is none."""
    return PackedIndex(cached_file(name, _sources_checksum(), lambda: pack(build())), value_type)


@cache
def _sources_checksum() -> int:
    return checksum_of(__package__, version("pycountry").encode(), city_table.countries_json())
