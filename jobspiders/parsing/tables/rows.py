"""What every format shares: the row that comes out, and the columns that are asked for."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from jobspiders.errors import InputError

_LONGEST_HEADING = 100


@dataclass(slots=True)
class Row:
    line: int
    values: dict[str, Any]
    problem: str | None = None  # Why the row cannot be used, worded to follow "line 7: ".


class Wanted:
    def __init__(self, columns: Mapping[str, Sequence[str]], required: Collection[str], bare: str | None) -> None:
        self.headings = {name: [heading_key(text) for text in (name, *others)] for name, others in columns.items()}
        self.required = required
        self.bare = bare

    def places(self, headings: Iterable[object]) -> list[tuple[str, int]]:
        """Our name and the position of each heading that we know. Of two for one name, the better comes first."""
        keys = [heading_key(heading) for heading in headings]
        return [
            (name, index)
            for name, known in self.headings.items()
            for wanted in dict.fromkeys(known)
            for index, key in enumerate(keys)
            if key == wanted
        ]

    def missing(self, places: list[tuple[str, int]]) -> list[str]:
        found = {name for name, _ in places}
        return [name for name in self.required if name not in found]

    def refusal(self, headings: Sequence[object]) -> InputError:
        missing = self.missing(self.places(headings)) or [self.bare or next(iter(self.headings))]
        names = " or ".join(f'"{name}"' for name in missing)
        found = ", ".join(repr(str(heading)[:40]) for heading in headings[:12] if heading not in (None, ""))
        return InputError(f"it has no {names} column, only {found}. Give the right column that name.")


def heading_key(heading: object) -> str:
    if not isinstance(heading, str) or len(heading) > _LONGEST_HEADING:
        return ""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", heading).casefold())


def pick(cells: Sequence[Any], places: list[tuple[str, int]]) -> dict[str, Any]:
    """The best cell that is not empty, for each of our names."""
    values = {}
    for name, index in places:
        if index < len(cells) and name not in values:
            cell = cells[index]
            if isinstance(cell, str):
                cell = cell.strip() or None
            if cell is not None:
                values[name] = cell
    return values
