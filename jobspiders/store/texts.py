"""Stores each description once, compressed with a zstd dictionary made of its employer's first few.

About half of a description is the employer's boilerplate, which then takes almost no space. Its plain text can be
kept too, with the HTML as its dictionary: that takes about 300 bytes, and a sixth of the time of converting it again.
A release that changes how HTML becomes text must empty `plain_texts` in a migration.
"""

import hashlib
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Connection, select

from jobspiders.parsing.text import html_to_text
from jobspiders.store.schema.crawl import dictionaries, plain_texts, texts
from jobspiders.store.statements import chunks, insert_new, is_among

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_TEXTS_PER_DICTIONARY, _MIN_DICTIONARY_BYTES, _MAX_DICTIONARY_BYTES = 4, 8, 64_000
_TEXTS = select(texts).where(is_among(texts.c.id, "ids"))
_DICTIONARIES = select(dictionaries).where(is_among(dictionaries.c.employer, "employers"))


class Description(NamedTuple):
    """A description in both of its forms."""

    markup: str
    plain: str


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
        for key, employer, body in db.execute(_TEXTS, {"ids": chunk}):
            bodies[employer].append((key, body))
    found: dict[str, str] = {}
    for employer, content in _load_dictionaries(db, bodies).items():
        dictionary = _dictionary(content)
        found |= {key: zstd.decompress(body, dictionary).decode() for key, body in bodies[employer]}
    return found


def load_with_plain(db: Connection, ids: Iterable[str]) -> dict[str, Description]:
    """Return the HTML and the plain text of these descriptions, by id. A text that was not kept is converted now."""
    markups = load(db, ids)
    queries = (select(plain_texts).where(plain_texts.c.id.in_(chunk)) for chunk in chunks(markups))
    kept = {key: body for query in queries for key, body in db.execute(query)}
    return {key: Description(markup, _plain(markup, kept.get(key))) for key, markup in markups.items()}


def save_plain(db: Connection, by_id: Mapping[str, Description]) -> None:
    """Keep the plain text of these descriptions, unless they have been deleted meanwhile."""
    stored = (key for chunk in chunks(by_id) for key in db.scalars(select(texts.c.id).where(texts.c.id.in_(chunk))))
    insert_new(db, plain_texts, [{"id": key, "body": _compress_plain(*by_id[key])} for key in stored])


def _compress_plain(markup: str, plain: str) -> bytes:
    return zstd.compress(plain.encode(), zstd_dict=_as_prefix(markup))


def _plain(markup: str, kept: bytes | None) -> str:
    return zstd.decompress(kept, _as_prefix(markup)).decode() if kept else html_to_text(markup)


def _as_prefix(markup: str) -> tuple[zstd.ZstdDict, int]:
    return _dictionary(markup.encode().ljust(_MIN_DICTIONARY_BYTES)).as_prefix


def _load_dictionaries(db: Connection, employers: Iterable[str]) -> dict[str, bytes]:
    rows = (row for chunk in chunks(employers) for row in db.execute(_DICTIONARIES, {"employers": chunk}))
    return {employer: zstd.decompress(body) for employer, body in rows}


def _dictionary_bytes(markups: Iterable[str]) -> bytes:
    # zstd would read a trained dictionary from one that began with its magic number.
    content = " " * _MIN_DICTIONARY_BYTES + "".join(islice(markups, _TEXTS_PER_DICTIONARY))
    return content.encode()[:_MAX_DICTIONARY_BYTES]


def _dictionary(content: bytes) -> zstd.ZstdDict:
    return zstd.ZstdDict(content, is_raw=True)
