"""Keeps the boards of blocked employers from being read or scouted. Each one's key is added to its takedown."""

from collections.abc import Callable, Iterable

from sqlalchemy import ColumnElement, Connection, exists, select

from jobspiders.items import Board
from jobspiders.rules.identity import company_key
from jobspiders.store.schema.crawl import boards, takedowns
from jobspiders.store.statements import chunks, insert_new


def is_blocked(board_key: ColumnElement[str]) -> ColumnElement[bool]:
    return exists().where(takedowns.c.key == board_key)


def block(
    db: Connection, found: Iterable[Board], employer_of: Callable[[Board], str] = lambda board: board.name
) -> None:
    """Block those of the boards that belong to a blocked employer, and pause them if they are stored."""
    by_key = {row.key: row._asdict() for row in db.execute(select(takedowns).where(takedowns.c.is_employer))}
    rows = [
        takedown | {"key": board.key}
        for board in (found if by_key else ())
        if board.kind.is_employers_own and (takedown := by_key.get(company_key(employer_of(board))))
    ]
    insert_new(db, takedowns, rows)
    for keys in chunks(row["key"] for row in rows):
        db.execute(boards.update().where(boards.c.key.in_(keys)).values(paused=True))
