"""Queries for recognising a posting under another id, and for making one posting of two."""

from collections.abc import Iterable, Mapping
from dataclasses import fields

from sqlalchemy import Connection, bindparam, exists, func, select

from jobspiders.items import Record, Sighting
from jobspiders.store.schema import metadata
from jobspiders.store.schema.crawl import aliases, boards, postings, sightings
from jobspiders.store.schema.delivery import deliveries
from jobspiders.store.schema.ledger import applications
from jobspiders.store.schema.scouting import looks
from jobspiders.store.schema.types import Text
from jobspiders.store.statements import insert_new, is_among, upsert

MIN_NAME_LENGTH = 5  # a shorter name is part of too many others

# These run for each listing with a new posting, and building a statement takes longer than running it.
_WITH_CONTENT = select(postings.c.board_id).distinct().where(is_among(postings.c.content_key, "keys"))
_OWN_POSTINGS = select(sightings.c.posting_id).where(sightings.c.board_id == bindparam("board_id")).correlate(None)
_SHARING_POSTINGS = select(sightings.c.board_id).where(sightings.c.posting_id.in_(_OWN_POSTINGS)).distinct()
_SLUG = func.replace(func.lower(boards.c.slug), "-", "", type_=Text)
_NAMED_LIKE = select(boards.c.id).where(
    boards.c.had_postings,
    ((func.length(_SLUG) >= MIN_NAME_LENGTH) & bindparam("name", type_=Text).contains(_SLUG))
    | _SLUG.contains(bindparam("part", type_=Text))
    | (boards.c.careers_url == bindparam("careers_url")),
)
_WAS_REMOVED = exists().where(sightings.c.board_id == boards.c.id, sightings.c.suspended == "removed")
# Scouting stops watching many boards that are still in use, and they would crowd out the others.
_WAS_RETURNED = exists().where(looks.c.key == boards.c.key, looks.c.was_returned)
_LATEST_ABANDONED = (
    select(boards.c.id)
    .where(boards.c.had_postings, (boards.c.problem == "vacant") | (~boards.c.watched & _WAS_REMOVED & ~_WAS_RETURNED))
    .order_by(boards.c.good_at.desc().nulls_last())
    .limit(bindparam("limit"))
)


def sightings_on(
    db: Connection, board_id: int, *, fingerprint: str | None = None, unless_on: int | None = None
) -> list[Sighting]:
    """Return a board's sightings, lost ones too, but not of the postings that the board `unless_on` lists."""
    query = select(*(sightings.c[field.name] for field in fields(Sighting))).where(sightings.c.board_id == board_id)
    if fingerprint is not None:
        query = query.where(sightings.c.fingerprint == fingerprint)
    found = [Sighting(*row) for row in db.execute(query)]
    if unless_on is not None:
        listed = set(db.scalars(select(sightings.c.posting_id).where(sightings.c.board_id == unless_on)))
        found = [each for each in found if each.posting_id not in listed]
    return sorted(found, key=lambda each: -each.misses)  # a renumbered posting's current sighting comes last


def some_postings_on(db: Connection, board_id: int, limit: int) -> list[str]:
    """Return the ids of up to `limit` postings that the board has listed."""
    return list(db.scalars(select(sightings.c.posting_id).where(sightings.c.board_id == board_id).limit(limit)))


def boards_with_content(db: Connection, content_keys: Iterable[str]) -> set[int]:
    """Return the ids of the boards that own a posting with one of these content keys."""
    return set(db.scalars(_WITH_CONTENT, {"keys": content_keys}))


def boards_sharing_postings(db: Connection, board_id: int) -> set[int]:
    """Return the ids of the other boards that have listed any of this board's postings."""
    return set(db.scalars(_SHARING_POSTINGS, {"board_id": board_id})) - {board_id}


def boards_named_like(db: Connection, name: str, careers_url: str | None) -> set[int]:
    """Return the ids of the boards with this careers page, or whose slug contains `name` or is a part of it.

    `name` is a company key, and so has no character that is special to LIKE.
    """
    part = name if len(name) >= MIN_NAME_LENGTH else None
    return set(db.scalars(_NAMED_LIKE, {"name": name, "part": part, "careers_url": careers_url or None}))


def latest_abandoned_boards(db: Connection, limit: int) -> set[int]:
    """Return the ids of the boards that were most recently removed by the user, or found empty or gone."""
    return set(db.scalars(_LATEST_ABANDONED, {"limit": limit}))


def add_aliases(db: Connection, posting_ids: Mapping[str, str]) -> None:
    """Make each key of `posting_ids` lead to the posting that is its value."""
    upsert(db, aliases, [{"id": alias, "posting_id": posting_id} for alias, posting_id in posting_ids.items()])


def remove_alias(db: Connection, alias: str) -> bool:
    """Remove an alias that `add_aliases` made, and return whether there was one."""
    return bool(db.execute(aliases.delete().where(aliases.c.id == alias)).rowcount)


def relink_applications(db: Connection, posting_id: str, old_urls: Iterable[str], new_url: str) -> None:
    """Point the posting's application at its new URL, unless the user gave it a URL of their own."""
    theirs = (applications.c.posting_id == posting_id) & applications.c.url.in_(old_urls)
    db.execute(applications.update().where(theirs).values(url=new_url))


def absorb(db: Connection, duplicate_id: str, posting_id: str) -> None:
    """Delete an undecided duplicate. Its sightings, aliases and deliveries become those of the other posting."""
    sent = db.execute(select(deliveries).where(deliveries.c.posting_id == duplicate_id)).mappings()
    insert_new(db, deliveries, [{**row, "posting_id": posting_id} for row in sent])
    for table in (sightings, aliases):
        db.execute(table.update().where(table.c.posting_id == duplicate_id).values(posting_id=posting_id))
    db.execute(postings.update().where(postings.c.repost_of == duplicate_id).values(repost_of=None))
    for table in reversed(metadata.sorted_tables):
        for key in table.foreign_keys:
            if key.references(postings):
                db.execute(table.delete().where(key.parent == duplicate_id))
    db.execute(postings.delete().where(postings.c.id == duplicate_id))


def has_user_data(db: Connection, record: Record) -> bool:
    """Return whether the user has decided on the posting, written a note on it or applied to it."""
    has_application = exists().where(applications.c.posting_id == record.id)
    return bool(record.decision or record.note or db.scalar(select(has_application)))
