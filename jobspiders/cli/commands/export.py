import sys
from contextlib import closing, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from jobspiders.cli.common import current_home, with_all_facts
from jobspiders.cli.output import progress, warn
from jobspiders.cli.search_options import search_filters
from jobspiders.errors import InputError
from jobspiders.exports.formats import FORMATS, atomic_write, writer
from jobspiders.formatting import count, no_progress
from jobspiders.home import Home
from jobspiders.ingest.snapshot_rows import checked_time


def _moment(_context: click.Context, _option: click.Parameter, text: str | None) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text.strip()) if text is not None else None
        return moment and checked_time(moment if moment.tzinfo else moment.replace(tzinfo=UTC))
    except ValueError:
        raise click.BadParameter("write a date like 2027-02-13, or a time like 2027-02-13T08:30Z.") from None


@click.command("export")
@click.argument("words", nargs=-1)
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="By default it follows FILE's extension, or is jsonl.",
)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
@click.option("--all", "closed_too", is_flag=True, help="Include closed postings.")
@click.option("--text/--no-text", default=True, help="Include the descriptions (the default), or leave them out.")
@click.option(
    "--since",
    metavar="DATE",
    callback=_moment,
    help="First seen or, with --all, closed since this date or time, in UTC unless it has a zone.",
)
@search_filters
def command(
    words: tuple[str, ...],
    form: str | None,
    output: Path | None,
    closed_too: bool,
    text: bool,
    since: datetime | None,
    **filters: Any,
) -> None:
    """Write every open posting, including those that your filters reject, to standard output or a file.

    WORDS and the filter options keep only what `search` finds for them. Put the words in quotes if one starts with a
    minus. The export includes your scores, notes and postings from your mail. To publish postings, use `snapshot`.

    \b
    jobspiders export --no-text -o jobs.csv
    jobspiders export "data engineer -manager" --place Germany --since 2027-02-01 -o jobs.parquet
    """
    from jobspiders.exports.postings import Selection, export
    from jobspiders.ingest.duplicates import groups

    output = None if output == Path("-") else output
    form = form or _format_of(output)
    on_screen = output is None and sys.stdout.isatty()
    if form == "parquet" and on_screen:
        raise InputError("Parquet is not text. Name a file for it: jobspiders export -o jobs.parquet")
    if name := next((word for word in words if word.lower().endswith(tuple(f".{each}" for each in FORMATS))), None):
        raise InputError(f"To write to a file, put -o before its name: jobspiders export -o {name}")
    is_search = bool(words) or any(value is not None for value in filters.values())
    if is_search and closed_too:
        raise InputError("A search finds only open postings. Leave out --all, or the words and filters.")
    write, home = writer(form), with_all_facts(current_home())
    with progress() as bars:
        groups.catch_up(home, bars.update)
    selection = Selection(closed_too, since, _found(home, " ".join(words), filters) if is_search else None)
    with progress() as bars, atomic_write(output) if output else nullcontext(sys.stdout.buffer) as file:
        written = export(home, file, write, no_progress if on_screen else bars.update, selection, text=text)
    if is_search or since:
        click.echo(f"Exported {count(written, 'posting')}.", err=True)


def _found(home: Home, text: str, filters: dict[str, Any]) -> list[str]:
    """Return the ids of the postings that a search finds, and say how it was understood."""
    from jobspiders.search import Query, Search

    query = Query(text, limit=1, **filters)
    with closing(Search(home, public=False)) as search:
        with progress() as bars:
            search.index_words(bars.update)
        results = search.search(query)
        click.echo(f"Searching for: {' · '.join(results.reading) or 'all'}", err=True)
        for remark in results.not_understood:
            warn(f"Not understood: {remark}")
        if results.suggestion:
            warn(f'Did you mean "{results.suggestion}"?')
        return search.posting_ids(query)


def _format_of(output: Path | None) -> str:
    ending = output.suffix.lower().lstrip(".") if output else ""
    if ending and ending not in (*FORMATS, "ndjson"):
        raise InputError(f"There is no format .{ending}. End the name in one of {', '.join(FORMATS)}, or add --format.")
    return ending if ending in FORMATS else "jsonl"
