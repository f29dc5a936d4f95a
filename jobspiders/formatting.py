"""Helpers for what the user sees: counts in messages, and progress reports."""

from collections.abc import Callable
from typing import Protocol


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


def count(number: int, noun: str, plural: str | None = None) -> str:
    """Return the number with its noun in the singular or plural, such as "1,200 boards"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
