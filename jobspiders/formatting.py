"""Helpers for what the user sees: counts in messages, progress reports, spreadsheet cells and HTML templates."""

import json
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from jinja2 import Environment

# Matches the apostrophe that `spreadsheet_cell` puts before a formula.
QUOTED_FORMULA = re.compile(r"'(?='*\s*[=+@-])")


class Progress(Protocol):
    """A callback for long work. It gets the task's label, how much is done and, if that is known, how much is left."""

    def __call__(self, task: str, done: int, left: int | None = None) -> object: ...


def no_progress(task: str, done: int, left: int | None = None) -> None:
    """Ignore a progress report."""


def progress_counter(progress: Progress, task: str) -> Callable[[int], None]:
    """Return a function that adds an amount to a running total, and reports the total as the progress of `task`."""
    done = 0

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        progress(task, done)

    return advance


def spreadsheet_cell(value: object) -> object:
    """Return a value for a CSV cell: lists and objects become text, and text that looks like a formula is quoted."""
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = "; ".join(value)
    elif isinstance(value, list | tuple | dict):
        value = json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value


def template_environment(folder: str) -> "Environment":
    """Return a Jinja environment for a folder under data/. It escapes all values, and an undefined name is an error."""
    from jinja2 import Environment, PackageLoader, StrictUndefined  # slow to import, and most commands do not need it

    return Environment(
        loader=PackageLoader("jobspiders", f"data/{folder}"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def count(number: int, noun: str, plural: str | None = None) -> str:
    """Return the number with its noun in the singular or plural, such as "1,200 boards"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
