"""Descriptions: compressed, and stored once however many postings share them."""

import hashlib
import sys
from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, select

from jobspiders.store.schema.crawl import texts
from jobspiders.store.statements import chunks, insert_new

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


def id_of(markup: str) -> str:
    return hashlib.sha256(markup.encode()).hexdigest()[:20]


def save(db: Connection, by_id: Mapping[str, str]) -> None:
    compressor = zstd.ZstdCompressor()
    bodies = ((key, compressor.compress(markup.encode(), compressor.FLUSH_FRAME)) for key, markup in by_id.items())
    insert_new(db, texts, [{"id": key, "body": body} for key, body in bodies])


def load(db: Connection, ids: Iterable[str]) -> dict[str, str]:
    rows = (row for chunk in chunks(set(ids)) for row in db.execute(select(texts).where(texts.c.id.in_(chunk))))
    return {key: zstd.decompress(body).decode() for key, body in rows}
