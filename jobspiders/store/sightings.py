"""Queries on which boards list which postings."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import fields

from sqlalchemy import ColumnElement, Connection, exists, select

from jobspiders.items import Kind, Sighting
from jobspiders.store.schema.crawl import boards, sightings
from jobspiders.store.statements import chunks, upsert

_FIELDS = [field.name for field in fields(Sighting)]
_SELECT = select(*(sightings.c[name] for name in _FIELDS))


def on_board(db: Connection, board_id: int, only: Iterable[str] | None = None) -> dict[str, Sighting]:
    """Return the board's sightings that are not lost, by row id."""
    listed = (sightings.c.board_id == board_id) & sightings.c.lost.is_(False)
    parts = [listed] if only is None else [listed & sightings.c.row_id.in_(chunk) for chunk in chunks(only)]
    return {sighting.row_id: sighting for part in parts for sighting in _where(db, part)}


def of_postings(db: Connection, posting_ids: Iterable[str]) -> dict[str, list[Sighting]]:
    """Return all sightings of these postings, by posting id."""
    found = defaultdict(list)
    for chunk in chunks(posting_ids):
        for sighting in _where(db, sightings.c.posting_id.in_(chunk)):
            found[sighting.posting_id].append(sighting)
    return found


def unwatched_board_ids(db: Connection) -> list[int]:
    """Return the boards that are not watched but still keep postings listed. Files and mail are left out."""
    is_active = sightings.c.lost.is_(False) & sightings.c.suspended.is_(None)
    keeps_postings = exists().where(sightings.c.board_id == boards.c.id, is_active)
    query = select(boards.c.id).where(
        boards.c.watched.is_(False),
        boards.c.kind.in_([kind for kind in Kind if kind.is_read_repeatedly]),
        keeps_postings,
    )
    return list(db.scalars(query))


def save(db: Connection, changed: Collection[Sighting]) -> None:
    upsert(db, sightings, [{name: getattr(sighting, name) for name in _FIELDS} for sighting in changed])


def _where(db: Connection, condition: ColumnElement[bool]) -> list[Sighting]:
    return [Sighting(*row) for row in db.execute(_SELECT.where(condition))]
