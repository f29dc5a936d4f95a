"""Helpers that the triage commands share: the filter options, and printing a posting's details."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, fields, replace
from functools import wraps
from shutil import get_terminal_size
from textwrap import fill
from typing import Any

import click

from jobspiders.cli.common import open_home
from jobspiders.cli.output import warn
from jobspiders.home import Home
from jobspiders.items import Record, utc_now
from jobspiders.parsing.text import html_to_text
from jobspiders.triage import views
from jobspiders.triage.details import Detail
from jobspiders.triage.findings import Finding
from jobspiders.triage.views import View

LABEL_WIDTH, MAX_WIDTH = 13, 120
_FILTERS = (
    click.option("--view", metavar="NAME", help="Use the filters that you saved under this name on the site."),
    click.option("--company", metavar="WORDS", help="Only companies whose name contains these words."),
    click.option("--title", metavar="WORDS", help="Only titles that contain these words."),
    click.option("--place", metavar="WORDS", help="Only locations that contain these words."),
    click.option(
        "--country", metavar="NAME", multiple=True, help="Only jobs known to be in this country: DE, Canada, EU."
    ),
    click.option("--remote", is_flag=True, help="Only jobs known to be remote."),
    click.option("--season", metavar="WORDS", help='Only this season: "summer 2027".'),
    click.option(
        "--min-score", type=click.IntRange(-(10**6), 10**6), metavar="N", help="Only postings with at least this score."
    ),
    click.option(
        "--days", type=click.IntRange(1, 36500), metavar="N", help="Only postings first seen in the last N days."
    ),
)


def filter_options(function: Callable[..., None]) -> Callable[..., None]:
    """Add the filter options to a command that has --status, and pass them all to it as `filters`."""

    @wraps(function)
    def with_filters(view: str | None, **options: Any) -> None:
        stated = View(**{field.name: options.pop(field.name) for field in fields(View)})
        function((_with_saved(view, stated) if view else stated).filters(utc_now()), **options)

    for option in reversed(_FILTERS):
        option(with_filters)
    return with_filters


def _with_saved(name: str, stated: View) -> View:
    """Return a saved view, with the options that were given in place of its own."""
    with open_home().store.read() as db:
        saved = views.named(db, name)
    return replace(saved, **{key: value for key, value in asdict(stated).items() if value != getattr(View(), key)})


def update_tracker(home: Home) -> None:
    """Push the tracker's pages, if one is configured, and print any warnings."""
    from jobspiders import delivery

    for warning in delivery.update_tracker(home):
        warn(warning)


def print_details(details: Iterable[Detail]) -> None:
    for name, value, evidence in details:
        quote = f'  "{evidence}"' if evidence and evidence.casefold() != value.casefold() else ""
        click.echo(_wrapped(f"{name:<{LABEL_WIDTH}}{value}{quote}", LABEL_WIDTH))


def print_findings(findings: Iterable[Finding]) -> None:
    # Not wrapped, so that a command in the advice can be copied.
    for finding in findings:
        click.echo(finding.text)
        if finding.advice:
            click.secho(f"  {finding.advice}", dim=True)


def print_text(record: Record) -> None:
    for line in html_to_text(record.posting.description_html or "No description is stored.").splitlines():
        click.echo(_wrapped(line))


def _wrapped(line: str, indent: int = 0) -> str:
    width = min(get_terminal_size((MAX_WIDTH, 24)).columns, MAX_WIDTH)
    return fill(line, width, subsequent_indent=" " * indent, break_long_words=False, break_on_hyphens=False)
