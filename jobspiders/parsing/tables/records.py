"""Reads JSON Lines files, and JSON arrays of objects."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from jobspiders.errors import InputError
from jobspiders.parsing.tables.rows import ColumnMatcher, Row, pick
from jobspiders.patterns import lazy_compile

MAX_DEPTH = 50
MAX_ARRAY_CHARS = 100_000_000  # An array is held in memory; JSON Lines may be any length.
_HEAD_RECORDS = 100  # One of the first records must have the required keys.
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"
_BETWEEN_ITEMS = lazy_compile(r"(?:[\s,\[\]]|//.*|#.*)*+")
_decode = json.JSONDecoder(strict=False).raw_decode

Record = tuple[int, object]  # A line number and what was read there, which is a Row if the line is broken.


def is_json(head: list[str]) -> bool:
    """Return whether the first lines open an array or object or, if the very first is broken, hold an object."""
    lines = [text for line in head if (text := line.strip()) and not text.startswith(("#", "//"))]
    opens = lines and re.match(r'\{|\[\s*(?:[\[\]{"/]|$)', lines[0])
    return bool(opens) or any(re.match(r'\{\s*"\w+"\s*:', line) for line in lines)


def json_rows(lines: Iterator[str], wanted: ColumnMatcher) -> Iterator[Row]:
    records = _records(lines)
    head = _check_head(records, wanted)

    @lru_cache(maxsize=256)
    def places(keys: tuple[str, ...]) -> list[tuple[str, int]]:
        found = wanted.places(keys)
        wanted.usage.add(keys, found)
        return found

    for line, record in chain(head, records):
        if isinstance(record, Row):
            yield record
        elif isinstance(record, str) and wanted.bare:
            yield Row(line, pick([record], [(wanted.bare, 0)]))
        elif not isinstance(record, dict):
            yield Row(line, {}, "it is not a JSON object")
        elif record:
            keys, cells = tuple(record), list(record.values())
            values = pick(cells, places(keys))
            if _is_too_deep(record if wanted.all_cells else values):
                yield Row(line, {}, _TOO_DEEP)
            else:
                yield Row(line, values, cells=wanted.cells(keys, cells, places(keys)))


def _check_head(records: Iterator[Record], wanted: ColumnMatcher) -> list[Record]:
    """Return the records up to the first usable one. Raise InputError if there is none."""
    head = []
    for line, record in islice(records, _HEAD_RECORDS):
        head.append((line, record))
        places = wanted.places(record) if isinstance(record, dict) else []
        if (places and not wanted.missing(places)) or (wanted.bare and isinstance(record, str)):
            return head
    if not head:
        return head
    if keys := next((list(record) for _, record in head if isinstance(record, dict)), None):
        raise wanted.missing_column_error(keys)
    line, first = head[0]
    problem = first.problem if isinstance(first, Row) else "it is not a JSON object with keys"
    raise InputError(f"line {line}: {problem}. Write one JSON object a line, or an array of them.")


def _records(lines: Iterator[str]) -> Iterator[Record]:
    is_first = True
    for number, line in enumerate(lines, 1):
        text = line.strip()
        if not text or text.startswith(("#", "//")):
            continue
        if is_first and (text[0] == "[" or text == "{"):
            yield from _items(_whole(chain([line], lines)), number)
            return
        is_first = False
        yield from _items(text, number)


def _whole(lines: Iterator[str]) -> str:
    parts, size = [], 0
    for line in lines:
        parts.append(line)
        size += len(line)
        if size > MAX_ARRAY_CHARS:
            raise InputError(f"its array is over {MAX_ARRAY_CHARS:,} characters. Write one JSON object a line instead.")
    return "".join(parts)


def _items(text: str, line: int) -> Iterator[Record]:
    """Yield each JSON value in `text`, in brackets or not, up to the first that is broken."""
    start = end = 0
    while end < len(text) and (gap := _BETWEEN_ITEMS.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = _decode(text, start)
        except (ValueError, RecursionError) as error:
            problem = f"it is not valid JSON ({str(error).partition(':')[0]})"
            problem = _TOO_DEEP if isinstance(error, RecursionError) else problem
            rest = ", so nothing after it was read" if "\n" in text[start:].rstrip() or text[0] == "[" else ""
            yield line, Row(line, {}, problem + rest)
            return
        yield line, value
    if text[0] == "[" and "]" not in text[end:]:
        yield line, Row(line, {}, "the array is not closed after this item, so the file may be cut short")


def _is_too_deep(values: dict[str, object]) -> bool:
    level = [value for value in values.values() if isinstance(value, (dict, list))]
    for _ in range(MAX_DEPTH):
        if not level:
            return False
        children = (child for value in level for child in (value.values() if isinstance(value, dict) else value))
        level = [child for child in children if isinstance(child, (dict, list))]
    return True
