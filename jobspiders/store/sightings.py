"""Queries on which boards list which postings."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import fields

from sqlalchemy import ColumnElement, Connection, select

from jobspiders.rules.closure import Sighting
from jobspiders.store.schema.crawl import sightings
from jobspiders.store.statements import chunks, upsert

_FIELDS = [field.name for field in fields(Sighting)]
_SELECT = select(*(sightings.c[name] for name in _FIELDS))


def on_board(db: Connection, board_id: int, only: Iterable[str] | None = None) -> dict[str, Sighting]:
    """What the board has not lost, by row id."""
    listed = (sightings.c.board_id == board_id) & sightings.c.lost.is_(False)
    parts = [listed] if only is None else [listed & sightings.c.row_id.in_(chunk) for chunk in chunks(only)]
    return {sighting.row_id: sighting for part in parts for sighting in _where(db, part)}


def of_postings(db: Connection, posting_ids: Iterable[str]) -> dict[str, list[Sighting]]:
    found = defaultdict(list)
    for chunk in chunks(posting_ids):
        for sighting in _where(db, sightings.c.posting_id.in_(chunk)):
            found[sighting.posting_id].append(sighting)
    return found


def save(db: Connection, changed: Collection[Sighting]) -> None:
    upsert(db, sightings, [{name: getattr(sighting, name) for name in _FIELDS} for sighting in changed])


def _where(db: Connection, condition: ColumnElement[bool]) -> list[Sighting]:
    return [Sighting(*row) for row in db.execute(_SELECT.where(condition))]
