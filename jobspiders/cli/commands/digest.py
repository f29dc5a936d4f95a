import sys

import click

from jobspiders.cli.common import current_home
from jobspiders.cli.output import warn
from jobspiders.config.delivery import APPRISE_VARIABLE
from jobspiders.errors import InputError
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.store import pending

NOTHING_TO_SEND = "Nothing new to send."


@click.command("digest")
@click.option("--preview", is_flag=True, help="Open the digest in a browser, and send nothing.")
def command(preview: bool) -> None:
    """Send your unsent matches now, without waiting for the usual time between digests.

    Example: jobspiders digest --preview
    """
    from jobspiders.delivery import sending

    home = current_home()
    if preview:
        page = sending.preview(home)
        click.echo(page or NOTHING_TO_SEND)
        _mention_unscored(home)
        if page and sys.stdout.isatty():
            click.launch(page.as_uri())
        return
    if not (sending.channels(home) or home.config.tracker.repository):
        raise InputError(
            f"There is nowhere to send a digest. Fill in [email] in {home.config_path}, or set {APPRISE_VARIABLE}. "
            "`jobspiders digest --preview` shows it without sending."
        )
    delivered = sending.deliver(home, utc_now(), force=True)
    if delivered.summary or not delivered.warnings:
        click.echo(delivered.summary or NOTHING_TO_SEND)
    _mention_unscored(home)
    for warning in delivered.warnings:
        warn(warning)
    if delivered.warnings:
        sys.exit(1)


def _mention_unscored(home: Home) -> None:
    with home.store.read() as db:
        if waiting := pending.count_with_verdict(db, "waiting"):
            click.echo(f"{count(waiting, 'posting')} still to be scored by Claude: jobspiders score", err=True)
