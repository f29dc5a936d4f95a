"""Helpers that the commands share: opening the home, common options, and finding a posting."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from sqlalchemy import Connection

from jobspiders.cli import output
from jobspiders.cli.tuning import print_change
from jobspiders.config import environment
from jobspiders.config.crawl import PROXY_FORM, is_proxy_url
from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.ingest import deferred
from jobspiders.items import Record
from jobspiders.spiders.registry import catalogue
from jobspiders.triage import lookup
from jobspiders.triage.tuning import changes

# These commands save nothing that matters, so they also work on a read-only home.
_READING_COMMANDS = {
    "backup",
    "boards list",
    "demand",
    "export",
    "ledger calendar",
    "ledger export",
    "ledger funnel",
    "ledger list",
    "report",
    "review",
    "show",
    "stats",
    "why",
}


def _checked_proxy(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url and not is_proxy_url(url):
        raise click.BadParameter(PROXY_FORM)
    return url


proxy_option = click.option(
    "--proxy", metavar="URL", callback=_checked_proxy, help="Send every request through this HTTP proxy."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
date_order_option = click.option(
    "--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read a date such as 01/02/2027."
)


def open_home() -> Home:
    """Return the user's home, with its secrets.env loaded. Both last until the command ends."""
    context = click.get_current_context()
    command = f"{context.parent.command.name} " if context.parent and context.parent.parent else ""
    command += context.command.name or ""
    home = Home(allow_read_only=command in _READING_COMMANDS)
    context.call_on_close(home.close)
    try:
        context.with_resource(environment.loaded(home.secrets_path))
    except InputError:
        if command not in ("doctor", "start", "backup"):  # the first two report it; `backup` must always work
            raise
    return home


def current_home() -> Home:
    """Return the user's home, after filtering its postings again if the profile has changed."""
    home = open_home()
    apply_profile(home)
    return home


def with_all_facts(home: Home) -> Home:
    """Return the home, after extracting the facts that a crawl left pending. A query across all postings needs them."""
    with output.progress() as bars:
        deferred.catch_up(home, bars.update)
    return home


@contextmanager
def locked_home() -> Iterator[Home]:
    """Yield the current home while holding its run lock. The lock is taken first, as applying the profile writes."""
    home = open_home()
    with home.run_lock():
        apply_profile(home)
        yield home


def apply_profile(home: Home) -> bool:
    """Filter the stored postings again if the profile has changed, and say what that gains and loses.

    Return whether any posting was filtered again.
    """
    with output.progress() as bars:
        change = changes.apply_profile(home, bars.update)
    if change and (change.gained or change.lost):
        print_change(change, "The changed profile", err=True)
    return change is not None


def find_posting(db: Connection, reference: str) -> Record:
    """Return the posting with this id, id prefix or URL."""
    return lookup.find(db, reference, catalogue)
