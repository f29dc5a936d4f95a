"""The types that every table format shares: the rows that are read, and the columns that the caller wants."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from jobspiders.errors import InputError
from jobspiders.patterns import lazy_compile

MAX_HEADING_CHARS = 100
MAX_UNUSED_NAMED = 60
_REMARK = lazy_compile(r"\([^()]*\)|\[[^\[\]]*\]")

# Each of our names, with the other headings that people use for it, the best first. A pattern is a guess: it is matched
# against `heading_key`, and counts only if no better heading is there and the column has no other meaning.
Columns = Mapping[str, Sequence[str | re.Pattern[str]]]
_MAIN_COLUMNS = ["company", "title", "url"]  # where no column is required, a table needs one of these


class Cell(NamedTuple):
    heading: str
    value: Any
    names: list[str]  # Those of our names whose value in the row is this cell.


@dataclass(slots=True)
class Row:
    line: int
    values: dict[str, Any]
    problem: str | None = None  # Why the row cannot be used, worded to follow "line 7: ".
    sheet: str | None = None  # Set in a workbook that has several.
    cells: Sequence[Cell] = ()  # All that are not empty, if the caller asked for them.

    @property
    def where(self) -> str:
        return f'line {self.line} of the sheet "{self.sheet}"' if self.sheet else f"line {self.line}"


@dataclass
class Usage:
    """Records which columns and sheets of a file were used. It is filled in as the rows are read."""

    found: dict[str | None, set[str]] = field(default_factory=dict)  # our names that have a column, by `Row.sheet`
    unused_columns: list[str] = field(default_factory=list)
    unused_sheets: list[str] = field(default_factory=list)

    def add(self, headings: Sequence[object], places: list[tuple[str, int]], sheet: str | None = None) -> None:
        self.found.setdefault(sheet, set()).update(name for name, _ in places)
        used = {index for _, index in places}
        for index, heading in enumerate(headings):
            name = " ".join(str(heading or "").split())[:MAX_HEADING_CHARS]
            is_new = name and index not in used and name not in self.unused_columns
            if is_new and len(self.unused_columns) < MAX_UNUSED_NAMED:
                self.unused_columns.append(name)

    def describe_unused(self) -> list[str]:
        """Return a sentence for the columns that were not used, and one for the sheets, where there are any."""
        parts = {"Columns": self.unused_columns, "Sheets": self.unused_sheets}
        return [f"{kind} not used: {', '.join(map(repr, names))}." for kind, names in parts.items() if names]


class ColumnMatcher:
    """Matches a file's headings to the columns that the caller wants."""

    def __init__(
        self, columns: Columns, required: Collection[str], bare: str | None, usage: Usage, *, all_cells: bool = False
    ) -> None:
        self.headings = {
            name: list(dict.fromkeys(heading_key(each) if isinstance(each, str) else each for each in (name, *others)))
            for name, others in columns.items()
        }
        self._known = {each for known in self.headings.values() for each in known}
        self.required = required
        self.bare = bare
        self.usage = usage
        self.all_cells = all_cells

    def places(self, headings: Iterable[object]) -> list[tuple[str, int]]:
        """Return our name and the position of each known heading. Of two for one name, the preferred is first."""
        keys = [self._key(heading) for heading in headings]
        unknown = {index for index, key in enumerate(keys) if key and key not in self._known}
        places = []
        for name, known in self.headings.items():
            found: list[int] = []
            for wanted in known:
                if isinstance(wanted, str):
                    found += [index for index, key in enumerate(keys) if key == wanted]
                elif not found:
                    found = [index for index in sorted(unknown) if wanted.fullmatch(keys[index])]
                    unknown -= set(found)
            places += [(name, index) for index in found]
        return places

    def cells(self, headings: Sequence[object], cells: Sequence[Any], places: list[tuple[str, int]]) -> Sequence[Cell]:
        """Return a row's cells under their headings, if all cells are wanted. A heading that repeats is numbered."""
        if not self.all_cells:
            return ()
        filled = [index for index, cell in enumerate(cells) if cell_text(cell).strip()]
        picked = {name: index for name, index in reversed(places) if index in filled}
        titles = _distinct(tuple(map(cell_text, headings)), len(cells))
        return [Cell(titles[at], cells[at], [name for name in picked if picked[name] == at]) for at in filled]

    def missing(self, places: list[tuple[str, int]]) -> list[str]:
        found = {name for name, _ in places}
        return [name for name in self.required if name not in found]

    def missing_column_error(self, headings: Sequence[object]) -> InputError:
        """Return the error for a table whose headings lack a required column."""
        missing = self.missing(self.places(headings)) or ([self.bare] if self.bare else _MAIN_COLUMNS)
        names = " or ".join(f'"{name}"' for name in missing)
        found = ", ".join(repr(str(heading)[:40]) for heading in headings[:12] if heading not in (None, ""))
        return InputError(f"it has no {names} column, only {found}. Give the right column that name.")

    def _key(self, heading: object) -> str:
        """Return the heading's key, without a remark in brackets unless we know it so: "Applied (Y/N)"."""
        key = heading_key(heading)
        return key if not key or key in self._known else heading_key(_REMARK.sub("", str(heading)))


@lru_cache(maxsize=64)
def _distinct(headings: tuple[str, ...], width: int) -> list[str]:
    seen, titles = Counter[str](), []
    for index in range(width):
        written = " ".join(headings[index].split())[:MAX_HEADING_CHARS] if index < len(headings) else ""
        seen[title := written or f"Column {index + 1}"] += 1
        titles.append(title if seen[title] == 1 else f"{title} {seen[title]}")
    return titles


def heading_key(heading: object) -> str:
    """Return only the letters and digits of a heading, in lower case and without accents."""
    if not isinstance(heading, str) or len(heading) > MAX_HEADING_CHARS:
        return ""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", heading).casefold())


def cell_text(value: object) -> str:
    """Return a cell of any type as text. pandas writes NaN for an empty one."""
    if isinstance(value, list):
        return "; ".join(map(str, value))
    return "" if value is None or (isinstance(value, float) and math.isnan(value)) else str(value)


def pick(cells: Sequence[Any], places: list[tuple[str, int]]) -> dict[str, Any]:
    """Return the first non-empty cell for each of our names."""
    values = {}
    for name, index in places:
        if index < len(cells) and name not in values:
            cell = cells[index]
            if isinstance(cell, str):
                cell = cell.strip() or None
            if cell is not None:
                values[name] = cell
    return values
