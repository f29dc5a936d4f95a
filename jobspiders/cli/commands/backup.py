from functools import partial
from pathlib import Path
from shlex import quote

import click

from jobspiders.cli.common import open_home
from jobspiders.cli.output import progress
from jobspiders.items import utc_now


@click.command("backup")
@click.argument("folder", type=click.Path(path_type=Path), required=False)
def command(folder: Path | None) -> None:
    """Copy the home, without its secrets and logs. It is safe while a run is going.

    A new FOLDER becomes the copy, and one that exists gets a dated copy inside it. By default that is the folder
    which holds the home.

    Example: jobspiders backup /mnt/backups
    """
    from jobspiders.admin.backups import back_up

    home = open_home()
    with progress() as bars:
        backup = back_up(home, folder, utc_now(), partial(bars.update, "Copying the store"))
    copy = backup.folder
    click.echo(f"Backed up to {copy}")
    click.echo("To restore it, stop any run, move the home aside, and then:")
    click.echo(f"  cp -Rp {quote(str(copy))} {quote(str(home.path))}")
    if home.store.is_shared:
        click.echo("Its store is a SQLite file, which `jobspiders move` puts into an empty PostgreSQL database.")
    if backup.removed_passwords:
        click.echo("The passwords in config.toml were left out: put them back after restoring.")
    if backup.unknown_files:
        click.echo(f"Not copied, since they are not files of jobspiders: {', '.join(backup.unknown_files)}")
