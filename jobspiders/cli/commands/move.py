import click

from jobspiders.cli.common import open_home
from jobspiders.cli.output import progress
from jobspiders.config.cluster import URL_VARIABLE
from jobspiders.formatting import count


@click.command("move")
@click.argument("url", required=False)
def command(url: str | None) -> None:
    """Move your database from SQLite into the empty PostgreSQL database at URL. The old file is kept.

    Without URL, JOBSPIDERS_DATABASE_URL is used, which keeps the password out of your shell's history.

    Example: jobspiders move postgresql://jobspiders@db.example/jobspiders
    """
    from jobspiders.admin.moving import move

    home = open_home()
    if not (target := url or home.database_url):
        raise click.UsageError(f"Name the database: give its URL, or set {URL_VARIABLE}.")
    with progress() as bars:
        moved = move(home, target, bars.update)
    click.echo(
        f"Moved {count(moved.rows['postings'], 'posting')} and {count(moved.rows['boards'], 'board')} "
        f"to {moved.database}. All {count(sum(moved.rows.values()), 'row')} arrived."
    )
    click.echo(f"From now on, {URL_VARIABLE} must hold that URL: put it in secrets.env, which every command reads.")
    click.echo(f"{home.store_path} is no longer used. You can delete it once everything works.")
