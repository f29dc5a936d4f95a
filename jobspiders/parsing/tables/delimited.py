"""CSV and TSV, with any usual separator."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from jobspiders.errors import InputError
from jobspiders.parsing.tables.grid import HEAD_ROWS, Cells, Layout, find_layout, grid_rows, is_empty
from jobspiders.parsing.tables.rows import Row, Wanted

MAX_CELL_CHARS = 10_000_000
_SEPARATORS = "\t,;|"
_HEAD_LINES = 200
_STATED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)  # Excel's own first line.


def delimited_rows(lines: Iterator[str], wanted: Wanted) -> Iterator[Row]:
    csv.field_size_limit(max(MAX_CELL_CHARS, csv.field_size_limit()))
    head = list(islice(lines, _HEAD_LINES))
    separators = _SEPARATORS
    if head and (stated := _STATED_SEPARATOR.fullmatch(head[0])):
        separators, head[0] = stated[1], "\n"
    separator, layout = _best_reading(head, separators, wanted)
    return grid_rows(_split(chain(head, lines), separator), layout, wanted)


def _best_reading(head: list[str], separators: str, wanted: Wanted) -> tuple[str, Layout]:
    """The separator that gives the most known columns, then the one that splits the most rows."""
    readings: list[tuple[tuple[int, int], str, Layout | InputError]] = []
    for separator in separators:
        grid = list(islice((entry for entry in _split(head, separator) if not isinstance(entry, Row)), HEAD_ROWS))
        rows = [cells for _, cells in grid if not cells[0].startswith("#")]
        split = sum(len(cells) > 1 for cells in rows)
        if split <= len(rows) / 2:
            split = 0  # A separator in a few lines of a list is part of their text.
        try:
            layout = find_layout(grid, wanted)
            readings.append(((len(layout.places), split), separator, layout))
        except InputError as error:
            # A table that is refused must not pass for a list of whole lines.
            readings.append(((1 if wanted.bare else 0, split), separator, error))
    _, separator, best = max(readings, key=lambda reading: reading[0])
    if isinstance(best, InputError):
        raise best
    return separator, best


def _split(source: Iterable[str], separator: str) -> Iterator[Cells | Row]:
    """The cells of each row that is not empty. A quote that is never closed costs its own line only."""
    source = iter(source)
    number = 1
    taken: list[str] = []  # The lines of the row being read.
    again: list[str] = []

    def feed(first: list[str]) -> Iterator[str]:
        for line in chain(first, source):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(feed(again), delimiter=separator, skipinitialspace=True, strict=True):
                if not is_empty(cells):
                    yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            # The line that ended a runaway quote may itself begin a good row of several lines.
            again = [taken.pop()] if len(taken) > 1 else []
            for line in taken:
                yield from _split_line(number, line, separator)
                number += 1
            taken.clear()


def _split_line(number: int, line: str, separator: str) -> Iterator[Cells | Row]:
    """Reads one line by itself, forgiving text after a closing quote."""
    if len(line) > MAX_CELL_CHARS:
        yield Row(number, {}, f"it has a cell of over {MAX_CELL_CHARS:,} characters")
    elif line.count('"') % 2:
        yield Row(number, {}, 'a quote (") opens here and is not closed')
    elif not is_empty(cells := next(csv.reader([line], delimiter=separator, skipinitialspace=True))):
        yield number, cells
