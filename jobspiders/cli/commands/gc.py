from datetime import timedelta

import click

from jobspiders.cli.common import json_option, open_home
from jobspiders.cli.output import print_json, progress, warn
from jobspiders.formatting import count
from jobspiders.items import utc_now


@click.command("gc")
@click.option("--days", type=click.IntRange(0, 10_000), default=90, show_default=True, help="Trim what is older.")
@json_option
def command(days: int, as_json: bool) -> None:
    """Free disk space: drop the text of postings that closed long ago, and old logs and robots.txt files.

    Every posting stays, with its dates. One with a decision or a note keeps its text too.

    Example: jobspiders gc --days 30
    """
    from jobspiders.admin.trimming import trim

    with progress() as bars:
        trimmed = trim(open_home(), utc_now() - timedelta(days=days), bars.update)
    if as_json:
        print_json(trimmed)
        return
    click.echo(
        f"Dropped the text of {count(trimmed.postings, 'closed posting')}, "
        f"and {count(trimmed.robots_files, 'robots.txt file')}. Freed {trimmed.bytes_freed / 1e6:,.1f} MB."
    )
    if not trimmed.compacted:
        warn("A run is going, so the store will reuse the space. To shrink it and the logs, repeat this between runs.")
