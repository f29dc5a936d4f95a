"""Queries on which boards list which postings."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import fields
from itertools import starmap

from sqlalchemy import Connection, bindparam, exists, select

from jobspiders.items import Kind, Sighting
from jobspiders.store.schema.crawl import boards, sightings
from jobspiders.store.statements import is_among, upsert

_FIELDS = [field.name for field in fields(Sighting)]
_SELECT = select(*(sightings.c[name] for name in _FIELDS))
_ON_BOARD = _SELECT.where(sightings.c.board_id == bindparam("board_id"), sightings.c.lost.is_(False))
_OF_ROWS = _ON_BOARD.where(is_among(sightings.c.row_id, "row_ids"))
_OF_POSTINGS = _SELECT.where(is_among(sightings.c.posting_id, "ids"))


def on_board(db: Connection, board_id: int, only: Iterable[str] | None = None) -> dict[str, Sighting]:
    """Return the board's sightings that are not lost, by row id."""
    rows = db.execute(_ON_BOARD if only is None else _OF_ROWS, {"board_id": board_id, "row_ids": only}).all()
    return {sighting.row_id: sighting for sighting in starmap(Sighting, rows)}


def of_postings(db: Connection, posting_ids: Iterable[str]) -> dict[str, list[Sighting]]:
    """Return all sightings of these postings, by posting id."""
    found = defaultdict(list)
    for sighting in starmap(Sighting, db.execute(_OF_POSTINGS, {"ids": posting_ids})):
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
