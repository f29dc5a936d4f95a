from pathlib import Path
from typing import Literal

import click

from jobspiders.cli.common import current_home, date_order_option, sources
from jobspiders.cli.output import count, progress, warn
from jobspiders.errors import InputError
from jobspiders.scoring.weighing import weigh_owed


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@date_order_option
def command(file: Path, date_order: Literal["dmy", "mdy"] | None) -> None:
    """Take postings from a JSON Lines, CSV or xlsx file, through the same rules as a crawl and with no network.

    The columns are url, title, company, location, description_html and posted_at. Only title is needed.
    """
    from jobspiders.intake.files import import_postings

    home = current_home()
    with progress() as bars:
        result = import_postings(home, file, sources(), date_order, bars.counter("Importing postings"))
        weigh_owed(home, claude_decides=home.config.claude.is_set_up)
    for problem in result.problems:
        warn(f"Skipped {problem}")
    click.echo(
        f"{count(result.rows, 'row')}: {result.new:,} new, of which {result.passed:,} pass; "
        f"{result.changed:,} changed, {result.skipped:,} skipped."
    )
    if result.skipped == result.rows > 0:
        raise InputError(f"No row of {file} could be read. Each needs at least a title.")
