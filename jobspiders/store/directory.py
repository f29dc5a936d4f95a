"""Queries on the directory: the lists that it comes from, and the boards in them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, Text, bindparam, exists, func, select, true

from jobspiders.items import Board, utc_now
from jobspiders.rules.clock import is_recent
from jobspiders.rules.company_search import search_text
from jobspiders.store import blocked_boards
from jobspiders.store.schema.directory import directories, directory_entries
from jobspiders.store.schema.directory import directory as directory_boards
from jobspiders.store.statements import chunks, insert_new

UNFINISHED = "the last attempt was cut short"  # saved as the problem when an update starts, in case it never ends
MAX_UPDATE_TIME = timedelta(minutes=15)

_rows, _entries = directory_boards.c, directory_entries.c


@dataclass
class Directory:
    """One file or URL that lists boards, with the result of its last update."""

    location: str
    id: int = 0
    checksum: str | None = None
    sources_hash: str | None = None
    checked_at: datetime | None = None
    updated_at: datetime | None = None
    problem: str | None = None
    boards: int = 0
    unknown: dict[str, int] = field(default_factory=dict)  # the number of rows of each ATS that has no spider
    unusable: int = 0

    @property
    def has_failed(self) -> bool:
        """Whether the last update failed. One that may still be running has not."""
        is_running = self.problem == UNFINISHED and is_recent(self.checked_at, MAX_UPDATE_TIME, utc_now())
        return bool(self.problem) and not is_running


def stored(db: Connection) -> dict[str, Directory]:
    """Return the directories that have been read or tried, by location."""
    query = select(*(directories.c[each.name] for each in fields(Directory))).order_by(directories.c.id)
    return {row.location: Directory(*row) for row in db.execute(query)}


def save(db: Connection, directory: Directory) -> None:
    """Save a directory's state. A new one is given its id."""
    values = {each.name: getattr(directory, each.name) for each in fields(Directory) if each.name != "id"}
    insert_new(db, directories, [values])
    update = directories.update().where(directories.c.location == directory.location).values(values)
    directory.id = db.execute(update.returning(directories.c.id)).scalar_one()


def add_boards(db: Connection, directory_id: int, listed: Sequence[Board]) -> list[int]:
    """Record that a directory lists these boards, at most 2,000 at a time, and return their ids.

    A known board takes the new name and URL.
    """
    given = {board.key: board for board in listed}
    query = select(_rows.key, _rows.id, _rows.url, _rows.company)
    known = db.execute(query.where(_rows.key.in_(given))).all()
    changed = [
        _values(board) | {"row_id": row.id}
        for row in known
        if (board := given[row.key]).company and (board.url, board.company) != (row.url, row.company)
    ]
    if changed:
        db.execute(directory_boards.update().where(_rows.id == bindparam("row_id")), changed)
    known_keys = {row.key for row in known}
    new = [key for key in given if key not in known_keys]
    insert_new(db, directory_boards, [_values(given[key]) for key in new])
    ids = [row.id for row in known] + list(db.scalars(select(_rows.id).where(_rows.key.in_(new))))
    insert_new(db, directory_entries, [{"board_id": each, "directory_id": directory_id} for each in ids])
    blocked_boards.block(db, listed)
    return ids


def keep_only(db: Connection, directory_id: int, board_ids: Collection[int]) -> None:
    """Record that a directory lists no boards but these, and delete the boards that no directory lists."""
    of_directory = _entries.directory_id == directory_id
    dropped = [each for each in db.scalars(select(_entries.board_id).where(of_directory)) if each not in board_ids]
    for chunk in chunks(dropped):
        db.execute(directory_entries.delete().where(of_directory, _entries.board_id.in_(chunk)))
    is_listed = exists().where(_entries.board_id == _rows.id)
    db.execute(directory_boards.delete().where(~is_listed))


def remove(db: Connection, directory: Directory) -> None:
    """Delete a directory, and the boards that only it lists."""
    keep_only(db, directory.id, ())
    db.execute(directories.delete().where(directories.c.id == directory.id))


def count(db: Connection) -> int:
    return db.scalar(select(func.count()).select_from(directory_boards)) or 0


def everything(db: Connection) -> Iterable[Board]:
    return _where(db, true()).values()


def by_key(db: Connection, key: str) -> Board | None:
    return next(iter(_where(db, _rows.key == key).values()), None)


def on_host(db: Connection, host: str) -> Board | None:
    """Return the first board whose URL is on this host."""
    site = f"https://{host}"
    return next(
        iter(_where(db, (_rows.url == site) | _rows.url.startswith(f"{site}/", autoescape=True)).values()), None
    )


def by_ids(db: Connection, ids: Sequence[int]) -> list[Board]:
    """Return the boards with these ids, in the same order, and each once."""
    found = {board_id: board for chunk in chunks(ids) for board_id, board in _where(db, _rows.id.in_(chunk)).items()}
    return [found[board_id] for board_id in dict.fromkeys(ids) if board_id in found]


def one_of_each_source(db: Connection) -> list[Board]:
    return list(_where(db, _rows.id.in_(select(func.min(_rows.id)).group_by(_rows.source))).values())


def search_texts(db: Connection, words: Iterable[str] = ()) -> Iterable[tuple[int, str]]:
    """Return the id and search text of each board whose search text, without its spaces, contains all the words."""
    conditions = (
        func.replace(_rows.search_text, " ", "", type_=Text).contains(word, autoescape=True) for word in words
    )
    return ((board_id, text) for board_id, text in db.execute(select(_rows.id, _rows.search_text).where(*conditions)))


def _values(board: Board) -> dict[str, str | None]:
    return {
        "key": board.key,
        "source": board.source,
        "slug": board.slug,
        "url": board.url,
        "company": board.company,
        "search_text": search_text(board),
    }


def _where(db: Connection, condition: ColumnElement[bool]) -> dict[int, Board]:
    query = select(_rows.id, _rows.source, _rows.slug, _rows.url, _rows.company).where(condition)
    return {row.id: Board(*row[1:]) for row in db.execute(query)}
