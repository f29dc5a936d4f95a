"""Compiles regular expressions on first use. There are hundreds of them, and most commands need only a few."""

import re
from typing import Any, AnyStr, cast


def lazy_compile(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Return a stand-in for `re.compile(pattern, flags)`. Call its methods: the functions of `re` do not accept it."""
    return cast(re.Pattern[AnyStr], LazyPattern(pattern, flags))


class LazyPattern:
    """A pattern that is compiled when one of its methods is first used."""

    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        value = getattr(re.compile(self.pattern, self._flags), name)  # `re` keeps what it has compiled
        setattr(self, name, value)
        return value
