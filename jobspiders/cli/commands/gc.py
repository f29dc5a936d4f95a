from datetime import timedelta

import click

from jobspiders.cli.common import json_option, open_home
from jobspiders.cli.output import print_json, progress, warn
from jobspiders.formatting import count
from jobspiders.items import utc_now


@click.command("gc")
@click.option(
    "--days", type=click.IntRange(0, 10_000), default=90, show_default=True, help="Delete what is older than this."
)
@json_option
def command(days: int, as_json: bool) -> None:
    """Free disk space by deleting the descriptions of long-closed postings, and old logs and robots.txt files.

    No posting is deleted. One with a decision or a note also keeps its description.

    Example: jobspiders gc --days 30
    """
    from jobspiders.admin.trimming import trim

    with progress() as bars:
        trimmed = trim(open_home(), utc_now() - timedelta(days=days), bars.update)
    if as_json:
        print_json(trimmed)
        return
    click.echo(
        f"Deleted the descriptions of {count(trimmed.postings, 'closed posting')}, "
        f"and {count(trimmed.robots_files, 'robots.txt file')}. Freed {trimmed.bytes_freed / 1e6:,.1f} MB."
    )
    if not trimmed.compacted:
        warn("A run is in progress, so the database and logs were not shrunk. Run `gc` again between runs.")
