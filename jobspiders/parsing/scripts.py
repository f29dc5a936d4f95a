"""Reads the string literals in JavaScript, in which some boards deliver their data."""

import re
from collections.abc import Iterator

from jobspiders.patterns import lazy_compile

_ESCAPE = lazy_compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|(.))", re.S)
_LETTER_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\n": ""}


def string_arguments(script: str, function: str) -> Iterator[str]:
    """Yield the argument of each call with one single-quoted string. `function` is a pattern for what is called."""
    for call in re.finditer(rf"{function}\(\s*'((?:[^'\\]++|\\.)*+)'\s*\)", script, re.S):
        # JavaScript escapes a character such as an emoji as two surrogates.
        yield _ESCAPE.sub(_unescaped, call[1]).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescaped(escape: re.Match[str]) -> str:
    digits = escape[1] or escape[2]
    return chr(int(digits, 16)) if digits else _LETTER_ESCAPES.get(escape[3], escape[3])
