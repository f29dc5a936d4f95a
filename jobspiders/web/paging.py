"""Splits a long list into pages."""

import math
from collections.abc import Sequence
from typing import Annotated, NamedTuple, TypeVar

from fastapi import Query

T = TypeVar("T")
PageNumber = Annotated[int, Query(ge=1)]


class Page(NamedTuple):
    """The number of one page, the number of the last page, and the page size."""

    number: int
    last: int
    size: int
    has_more: bool = False  # whether there are more pages after the last one that was counted

    @classmethod
    def of(cls, total: int, size: int, number: int) -> "Page":
        """Return the page with this number.

        A list may shrink between requests, so a number past the end gives the last.
        """
        last = max(1, math.ceil(total / size))
        return cls(min(number, last), last, size)

    def cut(self, items: Sequence[T]) -> Sequence[T]:
        """Return the items on this page."""
        return items[(self.number - 1) * self.size : self.number * self.size]
