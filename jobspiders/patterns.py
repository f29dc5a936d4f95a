"""Compiles regular expressions on first use. There are hundreds of them, and most commands need only a few."""

import re
from functools import cached_property
from typing import Any, AnyStr, cast


def lazy_compile(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Return a stand-in for `re.compile(pattern, flags)`. Call its methods: the functions of `re` do not accept it.

    It is meant for constants, since the compiled pattern is saved for later processes.
    """
    return cast(re.Pattern[AnyStr], LazyPattern(pattern, flags))


class LazyPattern:
    """A pattern that is compiled when one of its methods is first used."""

    def __init__(self, pattern: AnyStr, flags: int) -> None:
        self.pattern: Any = pattern
        self._flags = flags

    @cached_property
    def _compiled(self) -> re.Pattern[Any]:
        from jobspiders.saved_patterns import compiled  # a command that uses no pattern needs no cache folder

        return compiled(self.pattern, self._flags)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._compiled, name)
        setattr(self, name, value)
        return value
