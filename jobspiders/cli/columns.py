"""Prints tables and their headings."""

from collections.abc import Sequence
from textwrap import fill

import click

TEXT_WIDTH = 100
MAX_CELL_WIDTH = 44
MAX_TABLE_WIDTH = 1000  # not the terminal's width, because rich would cut off digits to make a table fit


def print_section(title: str, explanation: str) -> None:
    click.secho(f"\n{title}", bold=True)
    click.secho(fill(explanation, TEXT_WIDTH), dim=True)


def fit_column(cells: Sequence[str]) -> list[str]:
    """Pad the cells to one width, and cut those that are too long. This is much quicker than a table."""
    cut = [cell if len(cell) <= MAX_CELL_WIDTH else cell[: MAX_CELL_WIDTH - 1] + "…" for cell in cells]
    width = max(map(len, cut), default=0)
    return [cell.ljust(width) for cell in cut]


def print_columns(headings: Sequence[str], rows: Sequence[Sequence[str]], labels: int) -> None:
    """Print a table. The first `labels` columns hold text and are aligned left; the others are aligned right."""
    from rich.console import Console  # slow to import
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for number, heading in enumerate(headings):
        table.add_column(
            heading, justify="left" if number < labels else "right", max_width=MAX_CELL_WIDTH, no_wrap=True
        )
    for row in rows:
        table.add_row(*row)
    console = Console(width=MAX_TABLE_WIDTH, markup=False, emoji=False, highlight=False)
    with console.capture() as captured:
        console.print(table)
    click.echo(captured.get(), nl=False)
