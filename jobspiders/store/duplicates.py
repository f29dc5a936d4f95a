"""Queries on duplicate groups. Postings are compared only within a block: those with one employer and title."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, func, select, type_coerce

from jobspiders.items import Kind, Link, Pay, Place
from jobspiders.store.revisions import revise
from jobspiders.store.schema.crawl import PUBLIC, boards, postings, sightings
from jobspiders.store.schema.duplicates import cluster_members, pending_blocks, state, summaries
from jobspiders.store.schema.ledger import applications
from jobspiders.store.schema.types import Json
from jobspiders.store.statements import chunks, insert_new, json_integer

MAX_POSTINGS_PER_BATCH = 20_000
_MEMBERS = select(
    *(postings.c[name] for name in ("id", "first_seen_at", "closed_at")),
    PUBLIC.label("is_public"),
    json_integer(postings.c.facts, "link", Link._fields.index("score")),
    applications.c.id,
    applications.c.applied_at,
).select_from(postings.outerjoin(applications))
_SHARED = select(summaries.c.block).group_by(summaries.c.block).having(func.count() > 1)


class Method(NamedTuple):
    """The embedding provider, model and settings that the groups were made with."""

    provider: str | None = None
    model: str | None = None
    settings: str | None = None


class Traits(msgspec.Struct):
    """The part of a posting's `Facts` that duplicate detection and the report read. The rest is not decoded."""

    places: tuple[Place, ...] = ()
    countries: tuple[str, ...] = ()
    pay: Pay | None = None
    seniority: str | None = None
    season: str | None = None
    employment_type: str | None = None
    years: int | None = None
    skills_extended: tuple[str, ...] = ()
    languages: tuple[tuple[str, ...], ...] = ()
    written_in: str | None = None
    agency: bool = False


class Candidate(NamedTuple):
    """The fields of a posting that decide whether it is a duplicate of another."""

    id: str
    kind: Kind
    first_seen_at: datetime
    company: str | None
    title: str
    url: str
    location: str | None
    sibling_key: str | None
    text_id: str | None
    facts: Traits


class Member(NamedTuple):
    """The fields of a posting that decide whether it is the canonical member of its group."""

    id: str
    first_seen_at: datetime
    closed_at: datetime | None
    is_public: bool
    link_score: int | None
    application: int | None
    applied_at: datetime | None


def method(db: Connection) -> Method:
    """Return the method that made the stored groups."""
    return Method(*db.execute(select(state.c.provider, state.c.model, state.c.settings)).first() or ())


def is_empty(db: Connection) -> bool:
    """Return whether duplicates have never been looked for."""
    return db.scalar(select(state.c.id)) is None


def start_over(db: Connection, chosen: Method) -> None:
    """Record a new method, and mark every block as pending. The old groups stay until their block is compared."""
    new = _SHARED.where(summaries.c.block.is_not(None), summaries.c.block.not_in(select(pending_blocks)))
    db.execute(pending_blocks.insert().from_select(["block"], new))
    db.execute(state.update().values(chosen._asdict()))


def mark_pending(db: Connection, blocks: Iterable[int]) -> None:
    """Mark these changed blocks as pending. A block with a single posting has nothing to compare, and is skipped."""
    shared = (block for chunk in chunks(blocks) for block in db.scalars(_SHARED.where(summaries.c.block.in_(chunk))))
    insert_new(db, pending_blocks, [{"block": block} for block in shared])


def pending(db: Connection, limit: int) -> list[int]:
    """Return up to `limit` pending blocks, stopping once they hold `MAX_POSTINGS_PER_BATCH` postings."""
    size = select(func.count()).where(summaries.c.block == pending_blocks.c.block).scalar_subquery()
    rows = db.execute(select(pending_blocks.c.block, size).order_by(pending_blocks.c.block).limit(limit)).all()
    before = accumulate((count for _, count in rows), initial=0)
    return [block for (block, _), held in zip(rows, before, strict=False) if held < MAX_POSTINGS_PER_BATCH]


def candidates(db: Connection, blocks: Collection[int]) -> list[list[Candidate]]:
    """Return the postings of each block."""
    columns = (postings.c[name] for name in Candidate._fields[:-1])
    query = select(summaries.c.block, *columns, type_coerce(postings.c.facts, Json(Traits))).join_from(
        summaries, postings
    )
    found = defaultdict(list)
    for block, *rest in db.execute(query.where(summaries.c.block.in_(blocks))).all():
        found[block].append(Candidate(*rest))
    return list(found.values())


def replace_groups(db: Connection, blocks: Collection[int], cluster_ids: Mapping[str, str]) -> None:
    """Replace the groups of these blocks with `cluster_ids`, and mark the blocks as done."""
    theirs = select(summaries.c.posting_id).where(summaries.c.block.in_(blocks))
    before = select(cluster_members.c.posting_id, cluster_members.c.cluster_id)
    old = {(row[0], row[1]) for row in db.execute(before.where(cluster_members.c.posting_id.in_(theirs)))}
    joined_or_left = {posting_id for posting_id, _ in old.symmetric_difference(cluster_ids.items())}
    revise(db, joined_or_left)
    db.execute(cluster_members.delete().where(cluster_members.c.posting_id.in_(theirs)))
    insert_new(db, cluster_members, [{"posting_id": key, "cluster_id": value} for key, value in cluster_ids.items()])
    db.execute(pending_blocks.delete().where(pending_blocks.c.block.in_(blocks)))


def release(db: Connection, moved: Mapping[str, int]) -> None:
    """Remove postings from their groups, and mark the blocks that they have left as pending."""
    for chunk in chunks(moved):
        db.execute(cluster_members.delete().where(cluster_members.c.posting_id.in_(chunk)))
    insert_new(db, pending_blocks, [{"block": block} for block in set(moved.values())])


def ids_of(db: Connection, posting_ids: Iterable[str]) -> dict[str, str]:
    """Return the group id of each of these postings that has a duplicate."""
    queries = (select(cluster_members).where(cluster_members.c.posting_id.in_(chunk)) for chunk in chunks(posting_ids))
    return {row.posting_id: row.cluster_id for query in queries for row in db.execute(query)}


def postings_in(db: Connection, cluster_ids: Iterable[str]) -> set[str]:
    """Return the ids of all postings in these groups."""
    query = select(cluster_members.c.posting_id)
    queries = (query.where(cluster_members.c.cluster_id.in_(chunk)) for chunk in chunks(cluster_ids))
    return {posting_id for query in queries for posting_id in db.scalars(query)}


def members(db: Connection, posting_ids: Iterable[str]) -> dict[str, Member]:
    """Return these postings as group members, by posting id."""
    rows = (row for chunk in chunks(posting_ids) for row in db.execute(_MEMBERS.where(postings.c.id.in_(chunk))))
    return {row[0]: Member._make(row) for row in rows}


def members_of(db: Connection, cluster_ids: Iterable[str]) -> dict[str, list[Member]]:
    """Return the members of these groups, by group id."""
    query = _MEMBERS.add_columns(cluster_members.c.cluster_id).join(cluster_members)
    found = defaultdict(list)
    for chunk in chunks(set(cluster_ids)):
        for row in db.execute(query.where(cluster_members.c.cluster_id.in_(chunk))):
            found[row.cluster_id].append(Member._make(row[:-1]))
    return found


def precedence(member: Member, *, public: bool) -> tuple[float, ...]:
    """Return a sort key that puts the canonical member first: applied to, then open, then with the best link."""
    applied = member.application is not None and not public
    applied_at = member.applied_at.timestamp() if applied and member.applied_at else float("inf")
    return not applied, applied_at, member.closed_at is not None, -(member.link_score or 0)


def canonical(group: Iterable[Member], *, public: bool) -> str:
    """Return the id of the member that represents a group. With `public`, mail and the ledger are ignored."""
    shown = (member for member in group if not public or member.is_public)
    return min(shown, key=lambda member: (precedence(member, public=public), member.first_seen_at, member.id)).id


def group_keys(keys: Iterable[tuple[str, str | None, str | None]]) -> dict[str, str]:
    """Map each posting's id to a key that is equal for the postings of one entry.

    `keys` holds each posting's id, sibling key and group id. Siblings stay together even before the groups are updated.
    """
    rows = list(keys)
    grouped = {sibling_key: cluster_id for _, sibling_key, cluster_id in rows if sibling_key and cluster_id}
    return {
        posting_id: grouped.get(sibling_key, sibling_key) if sibling_key else cluster_id or posting_id
        for posting_id, sibling_key, cluster_id in rows
    }


def open_in_groups_with_aggregators(db: Connection) -> dict[str, str]:
    """Return, by posting id, the group of each open posting whose group has one from alert mail or a job site."""
    members = select(cluster_members).join(postings).where(postings.c.closed_at.is_(None))
    sites = select(boards.c.id).where(boards.c.kind.in_([Kind.MAIL, Kind.WINDOW]))
    from_sites = select(sightings.c.posting_id).where(sightings.c.board_id.in_(sites), sightings.c.lost.is_(False))
    wanted = select(cluster_members.c.cluster_id).where(cluster_members.c.posting_id.in_(from_sites)).correlate(None)
    return {
        row.posting_id: row.cluster_id for row in db.execute(members.where(cluster_members.c.cluster_id.in_(wanted)))
    }
