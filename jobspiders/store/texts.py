"""Stores each description once, compressed with a zstd dictionary made of its employer's first few.

About half of a description is the employer's boilerplate, which then takes almost no space.
"""

import hashlib
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice

from sqlalchemy import Connection, select

from jobspiders.store.schema.crawl import dictionaries, texts
from jobspiders.store.statements import chunks, insert_new

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_TEXTS_PER_DICTIONARY, _MAX_DICTIONARY_BYTES = 4, 64_000


def id_of(markup: str) -> str:
    """Return the hash under which a description is stored."""
    return hashlib.sha256(markup.encode()).hexdigest()[:20]


def save(db: Connection, by_employer: Mapping[str, Mapping[str, str]]) -> None:
    """Store descriptions, which are given by employer and then by id."""
    known = _load_dictionaries(db, by_employer)
    new = {
        employer: _dictionary_bytes(by_id.values()) for employer, by_id in by_employer.items() if employer not in known
    }
    insert_new(
        db, dictionaries, [{"employer": employer, "body": zstd.compress(body)} for employer, body in new.items()]
    )
    rows = []
    for employer, content in (known | new).items():
        compressor = zstd.ZstdCompressor(zstd_dict=_dictionary(content).as_digested_dict)
        for key, markup in by_employer[employer].items():
            body = compressor.compress(markup.encode(), compressor.FLUSH_FRAME)
            rows.append({"id": key, "employer": employer, "body": body})
    insert_new(db, texts, rows)


def load(db: Connection, ids: Iterable[str]) -> dict[str, str]:
    """Return the HTML of these descriptions, by id."""
    bodies = defaultdict(list)
    for chunk in chunks(set(ids)):
        for key, employer, body in db.execute(select(texts).where(texts.c.id.in_(chunk))):
            bodies[employer].append((key, body))
    found: dict[str, str] = {}
    for employer, content in _load_dictionaries(db, bodies).items():
        dictionary = _dictionary(content)
        found |= {key: zstd.decompress(body, dictionary).decode() for key, body in bodies[employer]}
    return found


def _load_dictionaries(db: Connection, employers: Iterable[str]) -> dict[str, bytes]:
    queries = (select(dictionaries).where(dictionaries.c.employer.in_(chunk)) for chunk in chunks(employers))
    return {employer: zstd.decompress(body) for query in queries for employer, body in db.execute(query)}


def _dictionary_bytes(markups: Iterable[str]) -> bytes:
    # zstd wants 8 bytes at least, and would read a trained dictionary from one that began with its magic number.
    return "".join([" " * 8, *islice(markups, _TEXTS_PER_DICTIONARY)]).encode()[:_MAX_DICTIONARY_BYTES]


def _dictionary(content: bytes) -> zstd.ZstdDict:
    return zstd.ZstdDict(content, is_raw=True)
