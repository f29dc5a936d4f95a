from pathlib import Path
from typing import TYPE_CHECKING

import click

from jobspiders.cli.columns import print_columns, print_section
from jobspiders.cli.common import current_home, json_option
from jobspiders.cli.output import print_json, progress
from jobspiders.items import utc_now

if TYPE_CHECKING:
    from jobspiders.reports.report import Table

MAX_GROUPS_SHOWN = 5


@click.command("report")
@click.option("--html", "file", type=click.Path(dir_okay=False, path_type=Path), help="Write a page with charts.")
@click.option("--all", "everything", is_flag=True, help=f"Every group, not only the largest {MAX_GROUPS_SHOWN}.")
@click.option("--public", is_flag=True, help="Leave out the postings from your mail.")
@json_option
def command(file: Path | None, everything: bool, public: bool, as_json: bool) -> None:
    """Report on the postings' age, time to close, pay and skills, by country, region and source.

    Example: jobspiders report --html report.html
    """
    from jobspiders.ingest.duplicates import summaries
    from jobspiders.reports import report

    home = current_home()
    with progress() as bars:
        summaries.catch_up(home, bars.update)
    tables = report.tables(home, utc_now(), public=public)
    if file:
        _write(file, tables)
    if as_json:
        print_json(tables)
    elif file:
        click.echo(f"Wrote {file}.")
    elif any(table.rows for table in tables):
        print_section(f"Report of {tables[0].date}", report.SCOPE)
        left_out = sum(_print(table, everything) for table in tables)
        click.echo(
            f"\n`--all` adds {left_out:,} rows for other countries, regions and sources.\n" if left_out else "",
            nl=False,
        )
    else:
        click.echo("There are no postings to report on yet. `jobspiders run` reads your boards.")


def _write(path: Path, tables: list["Table"]) -> None:
    from jobspiders.exports.formats import atomic_write
    from jobspiders.reports import page

    with atomic_write(path) as file:
        file.write(page.document(tables).encode())


def _print(table: "Table", everything: bool) -> int:
    """Print a table, and return how many rows were left out."""
    from jobspiders.reports import labels

    rows = table.rows
    if not everything:
        limit_each = 0 if labels.is_ranking(table) else MAX_GROUPS_SHOWN
        limits = {"all": None, "country": limit_each, "region": limit_each, "source": limit_each}
        rows = [row for by, limit in limits.items() for row in [each for each in rows if each[0] == by][:limit]]
    print_section(table.title, f"{table.definition} As of {table.date}.")
    if rows:
        lines = [["" if row[0] == "all" else str(row[0]), labels.group(row), *labels.cells(table, row)] for row in rows]
        print_columns(["By", "Group", *labels.headings(table)], lines, labels=2 + labels.is_ranking(table))
    else:
        click.echo("There are no postings for this table yet.")
    return len(table.rows) - len(rows)
