"""Keeps a small summary row for each posting. The report and the duplicate search read these instead of postings."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from hashlib import blake2b
from itertools import accumulate
from typing import Any
from zlib import crc32

import msgspec
from sqlalchemy import Connection, Row

from jobspiders.formatting import Progress, no_progress
from jobspiders.home import Home
from jobspiders.ingest import deferred
from jobspiders.ingest.duplicates.agencies import employer_key
from jobspiders.ingest.duplicates.place_words import place_words, title_key
from jobspiders.parsing.pay.money import yearly_midpoint
from jobspiders.parsing.places.regions import counted_under
from jobspiders.parsing.titles.canonical import canonical_title
from jobspiders.store import duplicates, postings, summaries
from jobspiders.store.duplicates import Traits

RULES_VERSION = 4  # increase it when summaries or matching rules change, so that every store rebuilds them
_TRAITS = msgspec.json.Decoder(Traits)


def catch_up(home: Home, progress: Progress = no_progress) -> None:
    """Summarise the postings that were added, changed or closed since the last call, with any pending facts."""
    deferred.save_facts(home, progress)
    if is_behind(home):
        with write_lock(home, wait=None):
            for done in accumulate(batches(home)):
                progress("Reading new postings", done)


def is_behind(home: Home) -> bool:
    """Return whether any posting has changed since it was summarised."""
    with home.store.read() as db:
        return summaries.revision(db, RULES_VERSION) < postings.latest_revision(db)


def batches(home: Home) -> Iterator[int]:
    """Summarise the changed postings in batches, and yield each batch's size. The caller must hold the lock."""
    with home.store.read() as db:
        after, latest = summaries.revision(db, RULES_VERSION), postings.latest_revision(db)
    while after < latest:
        with home.store.read() as db:
            up_to = summaries.next_revision(db, after) or latest
            rows = summaries.revised(db, after, up_to)
        made = [_summary(row) for row in rows]
        changed = [
            (new, row[-2]) for new, row in zip(made, rows, strict=True) if (new.block, new.comparison_hash) != row[-2:]
        ]
        with home.store.write() as db:
            summaries.save(db, made)
            duplicates.release(db, {new.posting_id: old for new, old in changed if old not in (None, new.block)})
            duplicates.mark_pending(db, {new.block for new, _ in changed if new.block is not None})
            summaries.set_revision(db, after := up_to, RULES_VERSION)
        yield len(made)


@contextmanager
def unaffected(db: Connection) -> Iterator[None]:
    """Wrap a write that only gives postings new revisions, so that up-to-date summaries are not made again."""
    is_current = summaries.revision(db, RULES_VERSION) >= postings.latest_revision(db)
    yield
    if is_current:
        summaries.set_revision(db, postings.latest_revision(db), RULES_VERSION)


def write_lock(home: Home, *, wait: float | None) -> AbstractContextManager[bool]:
    """Return the lock for writing summaries and groups, so that a slower process cannot overwrite newer rows."""
    return home.task_lock("insights", wait=wait)


def _block_key(company: str | None, title: str, location: str | None, facts: Traits) -> int | None:
    """Return a key shared by one employer's postings whose titles differ only in spelling or place.

    Postings that do not name the employer share one key for each title, since any of them may be for the same client.
    """
    employer, key = employer_key(company, facts), title_key(title, place_words(location, facts.places))
    if not key:
        return None
    # An employer's block keys share a prefix, so that a batch of them reads and writes few pages.
    return int.from_bytes(_hash(employer, 2) + _hash(f"{employer} {key}", 6), signed=True)


def _hash(text: str, size: int) -> bytes:
    return blake2b(text.encode(), digest_size=size).digest()


def _summary(row: Row[*tuple[Any, ...]]) -> summaries.Summary:
    posting_id, board_id, source, kind, company, title, location, url, sibling_key, text_id, stated, *rest = row
    posted_at, first_seen_at, closed_at, _, _ = rest
    facts = _TRAITS.decode(stated)
    return summaries.Summary(
        posting_id,
        _block_key(company, title, location, facts),
        crc32(f"{kind} {url} {location} {sibling_key} {stated}".encode()),
        board_id,
        source,
        kind,
        counted_under(facts.countries, facts.places),
        canonical_title(title),
        posted_at,
        first_seen_at,
        closed_at,
        states_pay=facts.pay is not None,
        yearly_pay=yearly_midpoint(facts.pay, "USD") if facts.pay else None,
        skills="\t".join((*facts.skills_extended, "")) if text_id and closed_at is None else None,
    )
