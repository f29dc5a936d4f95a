"""Queries on the postings that still need a score from Claude, including rescores and Message Batches."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, literal, select

from jobspiders.items import MATCHES, Record
from jobspiders.store.postings import where
from jobspiders.store.schema.claude import UNSCORED, batched, rescores
from jobspiders.store.schema.crawl import BEST_FIRST, PASSES, UNDECIDED, postings
from jobspiders.store.statements import chunks, insert_new

_HAS_VERDICT = postings.c.verdict.is_not(None)
_TO_RESCORE = postings.c.id.in_(select(rescores.c.posting_id))
_READY = _HAS_VERDICT & postings.c.id.not_in(select(batched.c.posting_id))


class Batched(NamedTuple):
    """One posting in a Message Batch. `label` is its id in the prompt."""

    posting_id: str
    batch_id: str
    call_id: int
    label: str
    text_id: str | None
    prompt_hash: str


def fresh(db: Connection, max_failures: int, limit: int) -> list[Record]:
    """Return the postings that have no score yet, most promising first."""
    worth_a_try = postings.c.claude_failures < max_failures
    return where(db, UNSCORED, worth_a_try, _READY, ~_TO_RESCORE, order_by=BEST_FIRST, limit=limit)


def failed_too_often(db: Connection, max_failures: int) -> list[Record]:
    """Return the waiting postings whose scoring has failed too often to try again."""
    return where(db, UNSCORED, postings.c.claude_failures >= max_failures, postings.c.verdict == "waiting")


def queued_siblings(db: Connection, sibling_keys: Iterable[str]) -> dict[str | None, Record]:
    """Return, for each sibling key, an open posting that Claude's score made a match."""
    queued = PASSES, postings.c.claude_score.is_not(None), postings.c.verdict.in_(MATCHES), ~_TO_RESCORE
    found = (where(db, postings.c.sibling_key.in_(chunk), *queued) for chunk in chunks(sibling_keys))
    return {record.sibling_key: record for records in found for record in records}


def undecided(db: Connection) -> list[Record]:
    """Return the undecided postings that have a verdict."""
    return where(db, UNDECIDED, _HAS_VERDICT)


def mark_for_rescore(db: Connection, prompt_hash: str) -> None:
    """Mark every undecided posting to be scored again."""
    db.execute(rescores.delete())
    everything = select(postings.c.id, literal(prompt_hash)).where(UNDECIDED, _HAS_VERDICT)
    db.execute(rescores.insert().from_select(["posting_id", "prompt_hash"], everything))
    db.execute(postings.update().where(_TO_RESCORE, postings.c.claude_failures > 0).values(claude_failures=0))


def to_rescore(db: Connection, limit: int | None = None) -> list[Record]:
    """Return the postings that are to be scored again and are in no batch, most promising first."""
    if db.scalar(select(rescores.c.posting_id).limit(1)) is None:
        return []
    return where(db, _TO_RESCORE, UNDECIDED, _READY, order_by=BEST_FIRST, limit=limit)


def unfinished(db: Connection, prompt_hash: str) -> list[Record]:
    """Return the postings that are left of the rescore that was requested with `prompt_hash`."""
    return where(
        db, postings.c.id.in_(select(rescores.c.posting_id).where(rescores.c.prompt_hash == prompt_hash)), UNDECIDED
    )


def finish(db: Connection, ids: Iterable[str]) -> None:
    """Take these postings off the list of pending rescores."""
    for chunk in chunks(ids):
        db.execute(rescores.delete().where(rescores.c.posting_id.in_(chunk)))


def add_batch(db: Connection, members: Iterable[Batched]) -> None:
    insert_new(db, batched, [member._asdict() for member in members])


def in_batches(db: Connection) -> list[Batched]:
    """Return the postings of all batches whose results have not been read."""
    return [Batched(*row) for row in db.execute(select(*(batched.c[name] for name in Batched._fields)))]


def unbatch(db: Connection, call_id: int) -> None:
    """Remove one call's postings from their batch."""
    db.execute(batched.delete().where(batched.c.call_id == call_id))
