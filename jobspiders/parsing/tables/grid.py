"""Finds the header among rows of cells, and reads the rows under it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from jobspiders.errors import InputError
from jobspiders.parsing.tables.rows import ColumnMatcher, Row, heading_key, pick
from jobspiders.patterns import lazy_compile

HEAD_ROWS = 50  # The header is looked for in this many rows that are not empty.
_URL = lazy_compile(r"\s*(?:https?://\S+|(?:[\w-]+\.)+[a-z]{2,}(?:/\S*)?)\s*", re.IGNORECASE)
_COMMENT = lazy_compile(r"\s*#(?!\d*$)")  # "#" and "#12" number the rows of a table.
_END_COMMENT = lazy_compile(r"\s#.*")

Cells = tuple[int, list[Any]]  # A line number, and the cells on that line.


@dataclass
class Link:
    """A spreadsheet cell that shows one thing and leads to another."""

    text: object
    target: str


@dataclass
class Layout:
    """Where a table's header is, and which column holds each of our names."""

    places: list[tuple[str, int]]
    header: list[Any]
    header_line: int = 0
    has_urls: bool = False  # Its first rows hold a link.


def find_layout(head: list[Cells], wanted: ColumnMatcher) -> Layout:
    """Choose the header that gives the most columns. Raise InputError if a required column is missing."""
    head = _without_comments(head, wanted)
    best = _find_header(head, wanted)
    best.has_urls = any(_has_link(cell) for _, cells in head for cell in cells)
    url = wanted.bare or "url"
    if url in wanted.headings and url not in dict(best.places):
        _add_url_column(best, [(line, cells) for line, cells in head if line > best.header_line], wanted, url)
    if head and (not best.places or wanted.missing(best.places)):
        raise wanted.missing_column_error(best.header or max((cells for _, cells in head), key=len))
    return best


def is_one_column(head: list[Cells], wanted: ColumnMatcher) -> bool:
    """Return whether the header has a single cell and most rows do or, if there is no header, whether most rows do."""
    head = _without_comments(head, wanted)
    header = _find_header(head, wanted).header
    return len(header) <= 1 and 2 * sum(len(cells) == 1 for _, cells in head) >= len(head)


def _find_header(head: list[Cells], wanted: ColumnMatcher) -> Layout:
    best = Layout([], [])
    for line, cells in head:
        if any(_is_url(cell) and (wanted.bare or best.places) for cell in cells):
            break
        places = wanted.places(cells)
        if len(dict(places)) > len(dict(best.places)):
            best = Layout(places, cells, line)
    return best


def _without_comments(head: list[Cells], wanted: ColumnMatcher) -> list[Cells]:
    return [(line, cells) for line, cells in head if not (wanted.bare and _is_comment(cells))]


def grid_rows(grid: Iterable[Cells | Row], layout: Layout, wanted: ColumnMatcher) -> Iterator[Row]:
    """Yield each row under the header. An entry that is already a Row is a broken line, and passes through."""
    width = len(layout.header)
    header_keys = [heading_key(cell) for cell in layout.header]
    for entry in grid:
        if isinstance(entry, Row):
            if entry.line > layout.header_line:
                yield entry
            continue
        line, cells = entry
        if line <= layout.header_line or (wanted.bare and _is_comment(cells)):
            continue
        values = pick(cells, layout.places)
        if width and _repeats(cells, header_keys):
            continue
        if wanted.bare and not width and (links := [cell for cell in cells if _has_link(cell)]):
            values[wanted.bare] = " ".join(link.target if isinstance(link, Link) else link.strip() for link in links)
        if wanted.bare and isinstance(item := values.get(wanted.bare), str):
            values[wanted.bare] = _END_COMMENT.sub("", item).rstrip()
        if width and len(cells) > width and not is_empty(cells[width:]):
            yield Row(line, values, f"it has {len(cells)} cells under {width} headings; quote text that has separators")
        else:
            yield Row(line, values, cells=wanted.cells(layout.header, cells, layout.places))


def _is_comment(cells: list[Any]) -> bool:
    return isinstance(cells[0], str) and (cells == ["#"] or bool(_COMMENT.match(cells[0])))


def is_empty(cells: list[Any]) -> bool:
    for cell in cells:  # noqa: SIM110 - three times as fast as all(), and run for every row
        if cell.strip() if isinstance(cell, str) else cell is not None:
            return False
    return True


def _repeats(cells: list[Any], header_keys: list[str]) -> bool:
    return (
        heading_key(cells[0]) == header_keys[0]
        and all(heading_key(cell) == key for cell, key in zip(cells, header_keys, strict=False) if key)
        and len(cells) >= len(header_keys)
    )


def _is_url(cell: object) -> bool:
    return isinstance(cell, Link) or (isinstance(cell, str) and bool(_URL.fullmatch(_END_COMMENT.sub("", cell[:2000]))))


def _has_link(cell: object) -> bool:
    """Return whether the cell is a URL or holds one, as an item of a bulleted or Markdown list does."""
    return _is_url(cell) or (isinstance(cell, str) and "://" in cell)


def _add_url_column(layout: Layout, body: list[Cells], wanted: ColumnMatcher, name: str) -> None:
    """Find the URL column when no heading names it: the one with hyperlinks or, in a bare file, with URLs."""
    holds_url = (_is_url if layout.header else _has_link) if wanted.bare else lambda cell: isinstance(cell, Link)
    counts = Counter(index for _, cells in body for index, cell in enumerate(cells) if holds_url(cell))
    ranked = counts.most_common(2)
    if len(ranked) == 2 and (layout.header or not wanted.bare) and ranked[1][1] > len(body) / 2:
        first, second = sorted(index + 1 for index, _ in ranked)
        raise InputError(f'columns {first} and {second} both hold URLs. Put the heading "{name}" above the right one.')
    is_list = all(is_empty(cells[1:]) for _, cells in body)
    if ranked or (wanted.bare and is_list and not layout.header):
        layout.places.append((name, ranked[0][0] if ranked else 0))
    if ranked and not layout.header and not is_list:
        # Above the first URL of a table stand its title, and headings that we do not know.
        layout.header_line = next(line for line, cells in body if any(map(holds_url, cells))) - 1
