import sys
from contextlib import nullcontext
from pathlib import Path

import click

from jobspiders.cli.common import current_home
from jobspiders.cli.output import progress
from jobspiders.errors import InputError
from jobspiders.exports.formats import FORMATS, atomic_write, writer
from jobspiders.formatting import no_progress


@click.command("export")
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="By default it follows FILE's extension, or is jsonl.",
)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
@click.option("--all", "closed_too", is_flag=True, help="Include closed postings.")
@click.option("--text/--no-text", default=True, help="Include the descriptions (the default), or leave them out.")
def command(form: str | None, output: Path | None, closed_too: bool, text: bool) -> None:
    """Write every open posting, including those that your filters reject, to standard output or a file.

    The export includes your scores, notes and postings from your mail. To publish postings, use `snapshot`.

    Example: jobspiders export --no-text -o jobs.csv
    """
    from jobspiders.exports.postings import export
    from jobspiders.ingest.duplicates import groups

    output = None if output == Path("-") else output
    form = form or _format_of(output)
    on_screen = output is None and sys.stdout.isatty()
    if form == "parquet" and on_screen:
        raise InputError("Parquet is not text. Name a file for it: jobspiders export -o jobs.parquet")
    write, home = writer(form), current_home()
    with progress() as bars:
        groups.catch_up(home, bars.update)
    with progress() as bars, atomic_write(output) if output else nullcontext(sys.stdout.buffer) as file:
        export(home, file, write, no_progress if on_screen else bars.update, closed_too=closed_too, text=text)


def _format_of(output: Path | None) -> str:
    ending = output.suffix.lower().lstrip(".") if output else ""
    if ending and ending not in (*FORMATS, "ndjson"):
        raise InputError(f"There is no format .{ending}. End the name in one of {', '.join(FORMATS)}, or add --format.")
    return ending if ending in FORMATS else "jsonl"
