"""Prints postings, warnings and progress bars. Text from postings is never interpreted as markup."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

import click
import msgspec

from jobspiders.rules.entries import Entry

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

INDENT = " " * 5


def print_json(value: object) -> None:
    click.echo(json.dumps(msgspec.to_builtins(value, enc_hook=str), ensure_ascii=False, indent=2).encode())


def warn(message: str) -> None:
    click.secho(message, fg="yellow", err=True)


def dollars(amount: float) -> str:
    return f"${amount:.4f}" if 0 < amount < 0.01 else f"${amount:,.2f}"


def print_entries(entries: Iterable[Entry], explanation: Iterable[str] = ()) -> None:
    """Print the entries, without the reasons that the `explanation` which follows them gives too."""
    told = "\n".join(explanation)
    for entry in entries:
        click.echo("\n".join(entry_lines(entry, told)) + "\n")


def entry_lines(entry: Entry, told: str = "") -> Iterator[str]:
    """Yield the lines that show one posting or group of siblings, less any reason that is in `told`."""
    lead, filtered, judged = entry.lead, entry.judged.filtered, entry.judged.assessment
    score = click.style(f"{'-' if judged.score is None else judged.score:>3}", fg="green", bold=True)
    company = f" at {lead.posting.company}" if lead.posting.company else ""
    flags = "".join(click.style(f" [{flag}]", fg="yellow") for flag in filter(None, (lead.decision, *entry.flags)))
    yield f"{score}  {click.style(lead.posting.title, bold=True)}{company}{flags}"
    yield INDENT + " · ".join(filter(None, (entry.places, entry.common_pay, lead.season, lead.role_tag, entry.date)))
    if filtered and filtered not in told:
        yield INDENT + click.style(f"Filtered by {filtered}", fg="yellow")
    if judged.reasoning and judged.reasoning not in told:
        yield INDENT + click.style(judged.reasoning, italic=True)
    if not all(doubt in told for doubt in judged.to_check):
        yield INDENT + click.style(f"To check: {' · '.join(judged.to_check)}", fg="yellow")
    is_group, common_pay = len(entry.records) > 1, entry.common_pay
    for record, label, pay in entry.openings:
        details = label, None if common_pay else pay, "filtered" if record.filtered and not filtered else None
        place = "  " + " · ".join(filter(None, details)) if is_group else ""
        yield f"{INDENT}{click.style(record.id, fg='cyan')}  {click.style(record.link, dim=True)}{place}"


class Bars:
    """Progress bars on standard error, shown only if that is a terminal."""

    def __init__(self) -> None:
        self._tasks: dict[str, TaskID] = {}

    def update(self, task: str, done: int, left: int | None = None) -> None:
        if sys.stderr.isatty():
            if task not in self._tasks:
                self._tasks[task] = self._progress.add_task(task, total=None)
            self._progress.update(self._tasks[task], completed=done, total=None if left is None else done + left)

    def stop(self) -> None:
        if self._tasks:
            self._progress.stop()

    @cached_property
    def _progress(self) -> "Progress":
        from rich import progress as rich
        from rich.console import Console

        columns = rich.TextColumn("{task.description}"), rich.BarColumn(), rich.MofNCompleteColumn()
        bars = rich.Progress(*columns, rich.TimeElapsedColumn(), console=Console(stderr=True), transient=True)
        bars.start()
        return bars


@contextmanager
def progress() -> Iterator[Bars]:
    """Yield progress bars that are removed when the block ends."""
    bars = Bars()
    try:
        yield bars
    finally:
        bars.stop()
