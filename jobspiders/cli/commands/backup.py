from pathlib import Path
from shlex import quote

import click

from jobspiders.cli.common import open_home
from jobspiders.cli.output import progress
from jobspiders.items import utc_now


@click.command("backup")
@click.argument("folder", type=click.Path(path_type=Path), required=False)
def command(folder: Path | None) -> None:
    """Back up your profile, config and database, without secrets or logs. This is safe during a run.

    If FOLDER does not exist, it becomes the backup. If it exists, a dated backup is made inside it. By default the
    backup goes next to the jobspiders home.

    Example: jobspiders backup /mnt/backups
    """
    from jobspiders.admin.backups import back_up

    home = open_home()
    with progress() as bars:
        backup = back_up(home, folder, utc_now(), bars.update)
    copy = backup.folder
    click.echo(f"Backed up to {copy}")
    click.echo("To restore it, stop any run, move the home aside, and then:")
    click.echo(f"  cp -Rp {quote(str(copy))} {quote(str(home.path))}")
    if home.store.is_shared:
        click.echo("The backup is a SQLite file, which `jobspiders move` can copy into an empty PostgreSQL database.")
    if backup.removed_passwords:
        click.echo("The passwords in config.toml were left out: put them back after restoring.")
    if backup.unknown_files:
        click.echo(f"Not copied, because they do not belong to jobspiders: {', '.join(backup.unknown_files)}")
