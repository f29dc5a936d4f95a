import click

from jobspiders.cli.common import open_home
from jobspiders.cli.triaging import update_tracker
from jobspiders.errors import InputError
from jobspiders.items import utc_now
from jobspiders.store import changes
from jobspiders.triage import history


@click.command("undo")
@click.argument("number", type=int, required=False)
@click.option("--list", "only_list", is_flag=True, help="List your latest changes with their numbers instead.")
@click.option("--limit", type=click.IntRange(1, 1_000_000), default=30, show_default=True, help="How many to list.")
@click.option("--force", is_flag=True, help="Undo it even if that replaces a later change.")
def command(number: int | None, only_list: bool, limit: int, force: bool) -> None:
    """Undo your latest change to a decision, note, application or profile, or the one with this NUMBER.

    It restores exactly what was there, even if you made the change on the site. An undo has a number too, so it can be
    undone.

    Example: jobspiders undo 12
    """
    home = open_home()
    if only_list:
        with home.store.read() as db:
            lines = [_line(change) for change in changes.latest(db, limit)]
        click.echo("\n".join(lines) or "You have changed nothing yet.")
        return
    with home.store.write() as db:
        if number is None and (number := changes.next_to_undo(db)) is None:
            raise InputError("There is nothing to undo.")
        try:
            change = history.undo(home, db, number, utc_now(), overwrite=force)
        except history.ChangedSince as error:
            raise InputError(f"{error} To go ahead, run `jobspiders undo {number} --force`.") from None
    click.echo(change.description)
    update_tracker(home)


def _line(change: changes.Change) -> str:
    undone = " (undone)" if change.is_undone else ""
    return f"{change.id:>5}  {change.made_at.astimezone():%Y-%m-%d %H:%M}  {change.description}{undone}"
