"""Divides boards among nodes, so that each host's pace is kept by one of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from jobspiders.fetch.hosts import Hosts
from jobspiders.home import Home
from jobspiders.items import Board, Kind
from jobspiders.spiders.registry import catalogue

POSTINGS_A_REQUEST = 100  # that cost a node about as much as one more board


def split(boards: Iterable[Board], parts: int, slot_of: Callable[[Board], str]) -> list[list[Board]]:
    """At most `parts` shares, none empty. The heaviest slot goes first, each to the lightest share."""
    by_slot = defaultdict(list)
    for board in boards:
        by_slot[slot_of(board)].append(board)
    shares: list[list[Board]] = [[] for _ in range(parts)]
    weights = [0.0] * parts
    for group in sorted(by_slot.values(), key=_weight, reverse=True):
        lightest = weights.index(min(weights))
        shares[lightest] += group
        weights[lightest] += _weight(group)
    return [share for share in shares if share]


def slots_in(home: Home) -> Callable[[Board], str]:
    """Names the slot of a board's first request, which is often not on the host of its URL."""
    hosts = Hosts(catalogue(), home.store)

    @cache
    def spider(source: str) -> Any:
        made: Any = catalogue().spiders[source]()
        made.context = SimpleNamespace(home=home)  # all that a first request may depend on
        return made

    def slot_of(board: Board) -> str:
        url = board.url
        if board.kind is not Kind.PAGE:
            with suppress(Exception):  # the node meets the same fault, and reports it for this board alone
                url = spider(board.source).list_request(board, 0).url
        return hosts.slot(urlsplit(url).hostname or "").name

    return slot_of


def _weight(boards: list[Board]) -> float:
    return sum(1 + board.listed / POSTINGS_A_REQUEST for board in boards)
