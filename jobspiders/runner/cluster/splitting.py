"""Divides boards among nodes, so that only one node sends requests to each host."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from jobspiders.fetch.hosts import Hosts
from jobspiders.home import Home
from jobspiders.items import Board, Kind
from jobspiders.spiders.registry import catalogue

POSTINGS_PER_REQUEST = 100  # this many postings cost a node about as much as one more board


def split(boards: Iterable[Board], parts: int, slot_of: Callable[[Board], str]) -> list[list[Board]]:
    """Divide the boards into at most `parts` non-empty lists of similar weight, keeping each slot together."""
    by_slot = defaultdict(list)
    for board in boards:
        by_slot[slot_of(board)].append(board)
    assignments: list[list[Board]] = [[] for _ in range(parts)]
    weights = [0.0] * parts
    for group in sorted(by_slot.values(), key=_weight, reverse=True):
        lightest = weights.index(min(weights))
        assignments[lightest] += group
        weights[lightest] += _weight(group)
    return [assignment for assignment in assignments if assignment]


def slots_in(home: Home) -> Callable[[Board], str]:
    """Return a function that names the slot of a board's first request, which is often not on its URL's host."""
    hosts = Hosts(catalogue(), home.store)

    @cache
    def spider(source: str) -> Any:
        made: Any = catalogue().spiders[source]()
        made.home = home  # all that a first request may depend on
        return made

    def slot_of(board: Board) -> str:
        url = board.url
        if board.kind is not Kind.PAGE:
            with suppress(Exception):  # the node meets the same error, and reports it for this board alone
                url = spider(board.source).list_request(board, 0).url
        return hosts.slot(urlsplit(url).hostname or "").name

    return slot_of


def _weight(boards: list[Board]) -> float:
    return sum(1 + board.listed / POSTINGS_PER_REQUEST for board in boards)
