"""Queries on the postings that are owed a score from Claude."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, literal, select

from jobspiders.items import MATCHES, Record
from jobspiders.store.postings import where
from jobspiders.store.schema.claude import UNSCORED, batched, rescores
from jobspiders.store.schema.crawl import BEST_FIRST, PASSES, UNDECIDED, postings
from jobspiders.store.statements import chunks, insert_new

_WEIGHED = postings.c.verdict.is_not(None)
_SET_ASIDE = postings.c.id.in_(select(rescores.c.posting_id))
_AT_HAND = _WEIGHED & postings.c.id.not_in(select(batched.c.posting_id))


class Batched(NamedTuple):
    posting_id: str
    batch_id: str
    call_id: int
    label: str
    text_id: str | None
    stamp: str


def fresh(db: Connection, most_failures: int, limit: int) -> list[Record]:
    """Those that have no score yet, most promising first."""
    worth_a_try = postings.c.claude_failures < most_failures
    return where(db, UNSCORED, worth_a_try, _AT_HAND, ~_SET_ASIDE, order_by=BEST_FIRST, limit=limit)


def hopeless(db: Connection, most_failures: int) -> list[Record]:
    """Those that wait for a score which will not come."""
    return where(db, UNSCORED, postings.c.claude_failures >= most_failures, postings.c.verdict == "waiting")


def queued_siblings(db: Connection, sibling_keys: Iterable[str]) -> dict[str | None, Record]:
    """By sibling key, a listed posting that Claude's score has queued."""
    queued = PASSES, postings.c.claude_score.is_not(None), postings.c.verdict.in_(MATCHES), ~_SET_ASIDE
    found = (where(db, postings.c.sibling_key.in_(chunk), *queued) for chunk in chunks(sibling_keys))
    return {record.sibling_key: record for records in found for record in records}


def undecided(db: Connection) -> list[Record]:
    return where(db, UNDECIDED, _WEIGHED)


def set_aside(db: Connection, stamp: str) -> None:
    """Have every undecided posting judged again."""
    db.execute(rescores.delete())
    everything = select(postings.c.id, literal(stamp)).where(UNDECIDED, _WEIGHED)
    db.execute(rescores.insert().from_select(["posting_id", "stamp"], everything))
    db.execute(postings.update().where(_SET_ASIDE, postings.c.claude_failures > 0).values(claude_failures=0))


def to_rescore(db: Connection, limit: int | None = None) -> list[Record]:
    """Those set aside and in no batch, most promising first."""
    if db.scalar(select(rescores.c.posting_id).limit(1)) is None:
        return []
    return where(db, _SET_ASIDE, UNDECIDED, _AT_HAND, order_by=BEST_FIRST, limit=limit)


def unfinished(db: Connection, stamp: str) -> list[Record]:
    """What is left of a rescore that was asked for under `stamp`."""
    return where(db, postings.c.id.in_(select(rescores.c.posting_id).where(rescores.c.stamp == stamp)), UNDECIDED)


def finish(db: Connection, ids: Iterable[str]) -> None:
    for chunk in chunks(ids):
        db.execute(rescores.delete().where(rescores.c.posting_id.in_(chunk)))


def add_batch(db: Connection, members: Iterable[Batched]) -> None:
    insert_new(db, batched, [member._asdict() for member in members])


def in_batches(db: Connection) -> list[Batched]:
    return [Batched(*row) for row in db.execute(select(*(batched.c[name] for name in Batched._fields)))]


def unbatch(db: Connection, call_id: int) -> None:
    db.execute(batched.delete().where(batched.c.call_id == call_id))
