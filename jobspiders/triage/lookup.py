"""Finds the posting that the user names by an id, the start of an id, or a URL."""

import re
from collections.abc import Callable

from sqlalchemy import Connection

from jobspiders.errors import InputError, terminal_only
from jobspiders.items import Record
from jobspiders.rules.sources import Sources
from jobspiders.store import postings

MIN_PREFIX_LENGTH = 4


def find(db: Connection, reference: str, sources: Callable[[], Sources]) -> Record:
    """Return the posting, or raise InputError. `sources` is called only for a URL, since they are slow to import."""
    record = by_url(db, reference, sources()) if is_url(reference) else by_id(db, reference)
    if record is None:
        raise InputError(
            f"No stored posting has the URL {reference}." + terminal_only(" `jobspiders why URL` says why not.")
        )
    return record


def is_url(reference: str) -> bool:
    return bool(re.search(r"[./]", reference))


def by_id(db: Connection, reference: str) -> Record:
    """Return the one posting whose id starts with `reference`, or raise InputError."""
    prefix = reference.strip().lower()
    found = postings.by_id_prefix(db, prefix, limit=5) if len(prefix) >= MIN_PREFIX_LENGTH and prefix.isalnum() else []
    if len(found) > 1:
        raise InputError(f'"{reference}" fits {", ".join(record.id for record in found)}. Type more of it.')
    if not found:
        raise InputError(
            f'No posting has the id "{reference}".'
            + terminal_only(" `jobspiders review` lists ids, and a URL works too.")
        )
    return found[0]


def link_finder(sources: Callable[[], Sources]) -> Callable[[Connection, str], Record | None]:
    """Return `by_url` in the form that a search takes."""
    return lambda db, url: by_url(db, url, sources())


def by_url(db: Connection, url: str, sources: Sources) -> Record | None:
    """Return the posting that a URL leads to, or None."""
    posting_id = sources.id_at(url)
    ids = list(filter(None, (posting_id, sources.page_id(url, posting_id), sources.plain_id(url))))
    stored = postings.by_ids_or_aliases(db, ids)
    return next((stored[each] for each in ids if each in stored), None)
