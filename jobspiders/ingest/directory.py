"""Searches the directory of boards, and describes its state."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlsplit

from sqlalchemy import Connection

from jobspiders.config.directory import DEFAULT_CREDIT, DEFAULT_URL
from jobspiders.errors import InputError
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.items import Board
from jobspiders.parsing.urls import is_web_link
from jobspiders.rules.company_search import Closeness, closeness, name_keys, spellings
from jobspiders.store import boards, directory
from jobspiders.store.directory import Directory

MAX_QUERY_WORDS = 20
MAX_BOARDS_OF_A_NAME = 10  # more than this, and the name is a common one that several employers share
MAX_UNKNOWN_NAMED = 5


class Found(NamedTuple):
    """The first boards that a search of the directory found, and how many there are in all."""

    boards: list[Board]  # the best first; `watched` says whether the user watches each
    total: int


@dataclass
class NamedBoards:
    """The boards in the directory that are certainly those of a company, and those that may be."""

    certain: list[Board] = field(default_factory=list)
    possible: list[Board] = field(default_factory=list)


def find(db: Connection, words: str, limit: int | None = None) -> Found:
    """Return the boards whose name or slug contains all the words, in any case and with or without accents."""
    typed = spellings(words)
    if not 0 < len(typed[0].split()) <= MAX_QUERY_WORDS:
        raise InputError(f"Give from 1 to {MAX_QUERY_WORDS} words of an employer's name, such as: children's hospital")
    ranked = sorted(
        (closeness(spelling, text), text, board_id)
        for spelling in typed
        for board_id, text in directory.search_texts(db, spelling.split())
    )
    ids = list(dict.fromkeys(board_id for *_, board_id in ranked))
    best = directory.by_ids(db, ids[:limit])
    known = boards.by_keys(db, (board.key for board in best))
    for board in best:
        board.watched = board.key in known and known[board.key].watched
    return Found(best, len(ids))


def boards_of_companies(db: Connection, names: Collection[str]) -> dict[str, NamedBoards]:
    """Return the boards that each company name may mean. The directory is read once, however many names there are."""
    wanted, rows = defaultdict(list), defaultdict(list)
    for name in names:
        for spelling in filter(None, spellings(name)):
            wanted[spelling.replace(" ", "")].append((name, spelling))
    for board_id, text in directory.search_texts(db) if wanted else ():
        for key in wanted.keys() & name_keys(text):
            for name, spelling in wanted[key]:
                rows[name].append((closeness(spelling, text), text, board_id))
    return {name: _choose(db, name, sorted(rows[name])) for name in names}


def _choose(db: Connection, name: str, ranked: list[tuple[Closeness, str, int]]) -> NamedBoards:
    """Divide the candidates for a name into certain and possible ones.

    "Quill Children's" is certain to mean "Quill Children's Hospital" if no other name starts so. One word is not
    enough for that: "Quill" need not mean "Quill Painting".
    """
    certain = [board_id for fit, _, board_id in ranked if fit is Closeness.SAME_NAME]
    longer = [(text.partition("|")[0], board_id) for fit, text, board_id in ranked if fit is Closeness.STARTS_WITH]
    if not certain and " " in spellings(name)[0] and len({company for company, _ in longer}) == 1:
        certain = [board_id for _, board_id in longer]
    if 0 < len(set(certain)) <= MAX_BOARDS_OF_A_NAME:
        return NamedBoards(certain=directory.by_ids(db, certain))
    return NamedBoards(possible=directory.by_ids(db, [board_id for *_, board_id in ranked[:MAX_BOARDS_OF_A_NAME]]))


def describe(home: Home, db: Connection) -> list[str]:
    """Return sentences on the size of the directory, the rows that cannot be read, and who made it."""
    stored = directory.stored(db)
    read = [each for location in home.config.directory.locations if (each := stored.get(location)) and each.updated_at]
    if not read:
        return []
    unknown = sum((Counter(each.unknown) for each in read), Counter[str]())
    skipped = []
    if unknown:
        largest = ", ".join(name for name, _ in unknown.most_common(MAX_UNKNOWN_NAMED))
        more = " and others" if len(unknown) > MAX_UNKNOWN_NAMED else ""
        skipped.append(f"{count(unknown.total(), 'row')} on systems without a spider ({largest}{more})")
    if unusable := sum(each.unusable for each in read):
        skipped.append(f"{count(unusable, 'row')} without a usable URL")
    size = f"The directory has {count(directory.count(db), 'board')} that can be read."
    credit = [DEFAULT_CREDIT] if any(each.location == DEFAULT_URL for each in read) else []
    return [f"{size} Skipped: {' and '.join(skipped)}." if skipped else size, *credit]


def problems(home: Home, db: Connection) -> list[str]:
    """Return a description of the problem of each directory whose last update failed."""
    states = filter(None, map(directory.stored(db).get, home.config.directory.locations))
    return [describe_problem(state) for state in states if state.has_failed]


def describe_problem(state: Directory) -> str:
    """Return the sentences that say why a directory could not be updated, and what is used instead."""
    instead = "There is no earlier copy, so its employers cannot be found yet. The next run tries again."
    if state.updated_at:
        instead = f"Its copy of {state.updated_at:%Y-%m-%d} is used."
    return f"The directory {display_name(state.location)} could not be updated: {state.problem}. {instead}"


def display_name(location: str) -> str:
    """Return a directory's path, or its URL without the login and query, which may hold secrets."""
    if not is_web_link(location):
        return location
    parts = urlsplit(location)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
