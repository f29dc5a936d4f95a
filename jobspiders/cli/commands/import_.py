import re
from pathlib import Path
from textwrap import shorten
from typing import Literal

import click

from jobspiders.cli.common import current_home, date_order_option
from jobspiders.cli.output import progress, warn
from jobspiders.errors import InputError
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.scoring.local import score_locally
from jobspiders.spiders.registry import catalogue

MAX_WARNINGS = 10


@click.command("import")
@click.argument("place", metavar="FILE|DIR|URL", type=click.Path(readable=False))
@date_order_option
def command(place: str, date_order: Literal["dmy", "mdy"] | None) -> None:
    """Import postings from a spreadsheet, saved alert mail or a snapshot. Your filters apply, as in a run.

    A spreadsheet is a CSV, xlsx, Parquet or JSON Lines file with the columns url, title, company, location, country,
    salary, description_html and posted_at, or with JobSpy's columns; only title is required. A file that `export`
    wrote keeps its ids and dates. Mail is an .eml file, an mbox file, or a folder of them. A snapshot is the folder
    that `snapshot` wrote, or its URL; only a URL uses the network.

    \b
    jobspiders import postings.csv
    jobspiders import ~/Downloads/alerts.mbox
    jobspiders import https://jobs.example.org/snapshot/
    """
    from jobspiders.exports.snapshots.manifest import is_snapshot
    from jobspiders.ingest.mail import contains_mail

    home, file = current_home(), Path(place)
    if re.match(r"https?://", place, re.I):
        _import_snapshot(home, place)
    elif is_snapshot(file):
        _import_snapshot(home, file)
    elif contains_mail(file):
        _import_mail(home, file)
    elif file.is_dir() or file.suffix.lower() in (".eml", ".mbox", ".msg"):
        raise InputError(
            f"{file} contains no readable mail, and is not a snapshot. Save your alerts as .eml or mbox files."
        )
    else:
        _import_table(home, file, date_order)
    from jobspiders.runner.finish import update_postings  # slow to import

    with progress() as bars:
        score_locally(home, claude_decides=home.config.claude.is_set_up)
        update_postings(home, bars.update)


def _import_table(home: Home, file: Path, date_order: Literal["dmy", "mdy"] | None) -> None:
    from jobspiders.ingest.files import import_postings

    with progress() as bars:
        result = import_postings(home, file, catalogue(), date_order, bars.update)
    for problem in result.problems:
        warn(problem)
    for sentence in result.unused:
        warn(sentence)
    click.echo(
        f"{count(result.rows, 'row')}: {result.new:,} new, of which {result.passed:,} pass; "
        f"{result.changed:,} changed, {result.skipped:,} skipped."
    )
    if result.skipped == result.rows > 0:
        raise InputError(f"No row of {file} could be read. Each needs at least a title.")


def _import_snapshot(home: Home, place: Path | str) -> None:
    from jobspiders.exports.snapshots.importing import import_snapshot
    from jobspiders.parsing.rows import clean_field

    with progress() as bars:
        manifest, result, closed = import_snapshot(home, place, catalogue(), bars.update)
    click.echo(
        f"The snapshot of {manifest.generated_at:%Y-%m-%d} has {count(result.rows, 'row')}: {result.new:,} new, "
        f"of which {result.passed:,} pass; {result.changed:,} changed, {closed:,} closed."
    )
    if licence := clean_field(manifest.licence):
        click.echo(f"Its licence: {shorten(licence, 300, placeholder='…')}")


def _import_mail(home: Home, path: Path) -> None:
    from jobspiders.ingest.mail import import_mail

    with progress() as bars:
        result = import_mail(home, path, catalogue(), bars.update)
    batch = result.batch
    for problem in batch.problems[:MAX_WARNINGS]:
        warn(problem)
    unread = f" {count(len(batch.problems), 'alert')} could not be read in full." if batch.problems else ""
    click.echo(
        f"{count(batch.mails, 'mail')}, {count(batch.alerts, 'alert')}, {count(len(batch.postings), 'job')}: "
        f"{result.new:,} new, of which {result.passed:,} pass.{unread}"
    )
    if batch.problems and not batch.postings:
        raise InputError(f"No job could be read from the alerts in {path}. Open them in your mail program.")
