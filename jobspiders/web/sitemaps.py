"""The sitemap, split by the first letters of the postings' ids.

Ids are hashes, so all prefixes are equally common, and a file is one range of the primary key however large the store.
"""

from collections.abc import Mapping
from datetime import datetime
from itertools import product
from xml.sax.saxutils import escape

from sqlalchemy import Connection

from jobspiders.home import Home
from jobspiders.store import listed

MAX_URLS = 50_000  # the protocol's limit
SPLIT_ABOVE = 40_000  # ids with one prefix; the other prefixes differ from it by a few hundred
ID_LETTERS = "234567abcdefghijklmnopqrstuvwxyz"


def index(home: Home, origin: str) -> str:
    """Return the sitemap index, which lists one file for each prefix."""
    with home.store.read() as db:
        prefixes = map("".join, product(ID_LETTERS, repeat=_prefix_length(db)))
    paths = [f"/sitemaps/jobs{prefix and '-'}{prefix}.xml" for prefix in prefixes]
    return _document("sitemapindex", "sitemap", origin, dict.fromkeys([*paths, "/sitemaps/pages.xml"]))


def pages(origin: str, changed_at: Mapping[str, datetime | None]) -> str:
    """Return a sitemap of these paths."""
    return _document("urlset", "url", origin, changed_at)


def file(home: Home, origin: str, prefix: str) -> str | None:
    """Return the sitemap of the postings whose ids start with `prefix`, or None if the index lists no such file."""
    with home.store.read() as db:
        if len(prefix) != _prefix_length(db) or prefix.strip(ID_LETTERS):
            return None
        ids = listed.public_ids(db, prefix, MAX_URLS)
    return pages(origin, {f"/job/{posting_id}": at for posting_id, at in ids.items()})


def _prefix_length(db: Connection) -> int:
    length = 0
    while listed.stores_more_than(db, SPLIT_ABOVE, "a" * length):
        length += 1
    return length


def _document(root: str, item: str, origin: str, paths: Mapping[str, datetime | None]) -> str:
    origin = escape(origin)
    items = "".join(
        f"<{item}><loc>{origin}{path}</loc>{f'<lastmod>{at:%Y-%m-%d}</lastmod>' if at else ''}</{item}>\n"
        for path, at in paths.items()
    )
    namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} xmlns="{namespace}">\n{items}</{root}>\n'
