"""Adds boards to those that are watched, and takes them off."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from sqlalchemy import Connection

from jobspiders.config import Config
from jobspiders.errors import InputError
from jobspiders.items import Board
from jobspiders.parsing.rows import tidy_line
from jobspiders.parsing.tables import read_table
from jobspiders.rules.sources import Sources
from jobspiders.store import boards

LISTS = "github"
COLUMNS = {
    "url": ("board", "board url", "careers url", "careers page", "careers", "job url", "link", "website"),
    "company": ("company name", "employer", "name"),
}


class HasBoards(Protocol):
    def own_boards(self, config: Config) -> list[Board]: ...


class Wish(NamedTuple):
    """One thing that the user asked to watch."""

    url: str
    company: str | None = None
    line: int | None = None


@dataclass
class Added:
    new: list[Board] = field(default_factory=list)
    known: int = 0
    misses: list[Wish] = field(default_factory=list)


def wishes_in(path: Path) -> Iterator[Wish]:
    for row in read_table(path, COLUMNS, ["url"], bare="url"):
        yield Wish(str(row.values.get("url") or row.problem), tidy_line(row.values.get("company")), row.line)


def add(db: Connection, wishes: Iterable[Wish], sources: Sources) -> Added:
    result, found = Added(), []
    for wish in wishes:
        if board := sources.board_at(wish.url):
            board.company = wish.company
            found.append(board)
        else:
            result.misses.append(wish)
    result.new = boards.add(db, found)
    result.known = len({board.key for board in found}) - len(result.new)
    return result


def watch_lists(db: Connection, sources: Sources, config: Config | None = None) -> list[Board]:
    """Watch the public internship lists, and from their next read on, the boards that they link to."""
    spider = cast(HasBoards, sources.by_name[LISTS])
    lists = [replace(board, discovers=True) for board in spider.own_boards(config or Config())]
    boards.add(db, lists)
    stored = list(boards.by_keys(db, (board.key for board in lists)).values())
    for board in stored:
        boards.change(db, board.id, validator=None)  # an unchanged list names no boards
    return [replace(board, validator=None) for board in stored]


def find(db: Connection, reference: str, sources: Sources) -> Board:
    """The watched board with this URL, slug or company."""
    named, wanted = sources.board_at(reference), reference.casefold()
    found = [
        board
        for board in boards.watched(db)
        if (named and named.key == board.key)
        or wanted in (board.url.casefold(), board.slug.casefold(), board.name.casefold())
    ]
    if len(found) > 1:
        raise InputError(f'"{reference}" fits {", ".join(board.url for board in found)}. Give one of these URLs.')
    if not found:
        raise InputError(f'"{reference}" is not watched. `jobspiders boards list` shows what is.')
    return found[0]
