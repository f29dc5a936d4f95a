"""Reads CSV and TSV files, with any usual separator."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from jobspiders.parsing.tables.grid import HEAD_ROWS, Cells, find_layout, grid_rows, is_empty, is_one_column
from jobspiders.parsing.tables.rows import ColumnMatcher, Row
from jobspiders.patterns import lazy_compile

MAX_CELL_CHARS = 10_000_000
_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"
_HEAD_LINES, _SAMPLE_CHARS = 200, 30_000
_QUOTED_OR_NUL = lazy_compile(r'"[^"]*"?|\0')
_STATED_SEPARATOR = lazy_compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)  # Excel's own first line.


def delimited_rows(lines: Iterator[str], wanted: ColumnMatcher) -> Iterator[Row]:
    csv.field_size_limit(max(MAX_CELL_CHARS, csv.field_size_limit()))
    head = list(islice(lines, _HEAD_LINES))
    if head and (stated := _STATED_SEPARATOR.fullmatch(head[0])):
        separator, head[0] = stated[1], "\n"
    else:
        import clevercsv  # slow, and every crawl imports this module

        # A long description that the sample cuts short misleads CleverCSV, and a NUL stops it.
        sample = _QUOTED_OR_NUL.sub("x", "".join(head))[:_SAMPLE_CHARS]
        dialect = clevercsv.Detector().detect(sample, delimiters=list(_SEPARATORS))
        separator = (dialect and dialect.delimiter) or ","
    if is_one_column(_first_rows(head, separator), wanted):
        separator = _NO_SEPARATOR  # In a list, a comma is part of a name or a URL.
    layout = find_layout(_first_rows(head, separator), wanted)
    wanted.usage.add(layout.header, layout.places)
    return grid_rows(_split(chain(head, lines), separator), layout, wanted)


def _first_rows(head: list[str], separator: str) -> list[Cells]:
    return list(islice((entry for entry in _split(head, separator) if not isinstance(entry, Row)), HEAD_ROWS))


def _split(source: Iterable[str], separator: str) -> Iterator[Cells | Row]:
    """Yield the cells of each row that is not empty. A quote that is never closed loses only its own line."""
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
    """Parse one line by itself, allowing text after a closing quote."""
    if len(line) > MAX_CELL_CHARS:
        yield Row(number, {}, f"it has a cell of over {MAX_CELL_CHARS:,} characters")
    elif line.count('"') % 2:
        yield Row(number, {}, 'a quote (") opens here and is not closed')
    elif not is_empty(cells := next(csv.reader([line], delimiter=separator, skipinitialspace=True))):
        yield number, cells
