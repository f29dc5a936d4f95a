"""One page of a long list."""

import math
from collections.abc import Sequence
from typing import Annotated, NamedTuple, TypeVar

from fastapi import Query

T = TypeVar("T")
PageNumber = Annotated[int, Query(ge=1)]


class Page(NamedTuple):
    number: int
    last: int
    size: int
    goes_on: bool = False  # past the last page that was counted

    @classmethod
    def of(cls, total: int, size: int, number: int) -> "Page":
        """A list may shrink while it is being read, so a number past the end means the last page."""
        last = max(1, math.ceil(total / size))
        return cls(min(number, last), last, size)

    def cut(self, items: Sequence[T]) -> Sequence[T]:
        return items[(self.number - 1) * self.size : self.number * self.size]
