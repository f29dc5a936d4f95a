"""Queries for finding boards, and for following an employer from one to the next."""

from collections.abc import Callable

from sqlalchemy import Connection, func, select

from jobspiders.items import Board, Kind
from jobspiders.store.boards import by_ids
from jobspiders.store.schema.crawl import boards, postings, sightings


def of_companies(db: Connection, is_wanted: Callable[[str], bool]) -> list[Board]:
    """Return the employers' boards, watched or not, whose company name satisfies `is_wanted`."""
    query = select(boards.c.id, boards.c.company).where(
        boards.c.company.is_not(None), boards.c.kind.in_([kind for kind in Kind if kind.is_employers_own])
    )
    return list(by_ids(db, [board_id for board_id, company in db.execute(query) if is_wanted(company)]).values())


def usual_company(db: Connection, board_id: int) -> str | None:
    """Return the most common company name on the board's postings."""
    seen = select(sightings.c.posting_id).where(sightings.c.board_id == board_id)
    query = select(postings.c.company).where(postings.c.id.in_(seen)).group_by(postings.c.company)
    company: str | None = db.scalar(query.order_by(func.count().desc()).limit(1))
    return company


def count_watched(db: Connection) -> int:
    return db.scalar(select(func.count()).where(boards.c.watched.is_(True))) or 0
