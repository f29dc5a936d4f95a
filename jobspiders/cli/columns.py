"""Lays figures out in columns."""

from collections.abc import Sequence
from textwrap import fill

import click

WIDTH = 100
_LONGEST_LABEL = 44


def print_section(title: str, explanation: str) -> None:
    click.secho(f"\n{title}", bold=True)
    click.secho(fill(explanation, WIDTH), dim=True)


def print_columns(headings: Sequence[str], rows: Sequence[Sequence[str]], labels: int) -> None:
    """The first `labels` columns hold text, and the others numbers."""
    lines = [[_cut(text) for text in row] for row in (headings, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        cells = (text.ljust(widths[at]) if at < labels else text.rjust(widths[at]) for at, text in enumerate(line))
        click.secho("  ".join(cells), underline=number == 0 or None)


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
