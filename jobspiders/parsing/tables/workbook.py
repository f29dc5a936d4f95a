"""Reads every visible sheet of an Excel workbook that has the wanted columns."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, BinaryIO
from zipfile import ZipFile

import openpyxl

from jobspiders.errors import InputError
from jobspiders.parsing.tables.grid import HEAD_ROWS, Cells, Layout, Link, find_layout, grid_rows, is_empty
from jobspiders.parsing.tables.rows import ColumnMatcher, Row
from jobspiders.patterns import lazy_compile

MAX_UNPACKED_BYTES = 100_000_000  # A workbook is held in memory.
_LINK_FORMULA = lazy_compile(r'=\s*HYPERLINK\(\s*"([^"]+)"\s*[,;)]', re.IGNORECASE)
_WHOLE_URL = lazy_compile(r"https?://[^\s…]+(?<!\.\.\.)")


def workbook_rows(file: BinaryIO, wanted: ColumnMatcher) -> Iterator[Row]:
    sheets = {name: grid for name, grid in _sheets(file).items() if grid != []}
    layouts: dict[str, Layout] = {}
    errors = []
    for name, grid in sheets.items():
        try:
            if grid:
                layouts[name] = find_layout(grid[:HEAD_ROWS], wanted)
        except InputError as error:
            errors.append(error)
    if errors and not layouts:
        raise errors[0]
    best = max(
        layouts.values(), key=lambda each: (bool(wanted.bare) and each.has_urls, len(dict(each.places))), default=None
    )
    for name, grid in sheets.items():
        if not (grid and best and name in layouts and _is_like(layouts[name], best, wanted)):
            wanted.usage.unused_sheets.append(name)
            continue
        sheet = name if len(sheets) > 1 else None
        wanted.usage.add(layouts[name].header, layouts[name].places, sheet)
        for row in grid_rows(grid, layouts[name], wanted):
            row.sheet = sheet
            for column, value in list(row.values.items()):
                if isinstance(value, Link):
                    row.values[column] = value.target if column.endswith("url") or column == wanted.bare else value.text
            yield row


def _is_like(layout: Layout, best: Layout, wanted: ColumnMatcher) -> bool:
    """Return whether a sheet lists the same kind of thing as the best one, and is not a summary or a page of notes."""
    names, best_names = dict(layout.places), dict(best.places)
    return layout.has_urls if wanted.bare and best.has_urls else len(names) >= min(2, len(best_names))


def _sheets(file: BinaryIO) -> dict[str, list[Cells] | None]:
    """Return each sheet's rows by its name, or None for a sheet that is hidden."""
    try:
        with ZipFile(file) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"it unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB. Save it as CSV.")
            book = openpyxl.load_workbook(file, data_only=True)
            # One load gives either formulas or their results, and HYPERLINK() needs both.
            has_links = any(b"HYPERLINK(" in archive.read(name).upper() for name in archive.namelist())
            formulas = openpyxl.load_workbook(file) if has_links else book
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise InputError("it is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV.") from error
    return {
        sheet.title: _grid(sheet, formulas[sheet.title]) if sheet.sheet_state == "visible" else None
        for sheet in book.worksheets
    }


def _grid(sheet: Any, formulas: Any) -> list[Cells]:
    rows: dict[int, dict[int, object]] = defaultdict(dict)
    # iter_rows() would make every cell up to the furthest formatted one, which can be a million rows down.
    for (line, column), cell in sheet._cells.items():
        if (value := _value(cell, formulas.cell(line, column).value)) is not None:
            rows[line][column] = value
    # Only the first of merged cells holds their value, such as a company that stands beside several jobs.
    for merged in sheet.merged_cells.ranges:
        if (value := rows.get(merged.min_row, {}).get(merged.min_col)) is not None:
            for line in filter(rows.__contains__, range(merged.min_row + 1, merged.max_row + 1)):
                rows[line][merged.min_col] = value
    columns = sorted({column for cells in rows.values() for column in cells})
    grid = [(line, [cells.get(column) for column in columns]) for line, cells in sorted(rows.items())]
    return [(line, cells) for line, cells in grid if not is_empty(cells)]


def _value(cell: Any, formula: object) -> object:
    value = cell.value.strip() if isinstance(cell.value, str) else cell.value
    target = None
    if (link := cell.hyperlink) and link.target:
        target = f"{link.target}#{link.location}" if link.location else link.target
    elif isinstance(formula, str) and (call := _LINK_FORMULA.match(formula)):
        target = call[1]
    # Typing a new URL over a link leaves the old target behind it.
    if not target or not target.lower().startswith("http") or _WHOLE_URL.fullmatch(str(value)):
        return value
    return Link(target if value is None else value, target)
