import click

from jobspiders.cli.common import json_option, open_home
from jobspiders.cli.output import print_json, progress, warn
from jobspiders.errors import JobspidersError
from jobspiders.formatting import count
from jobspiders.ingest import directory
from jobspiders.store.directory import count as count_boards


@click.command("find")
@click.argument("words", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(min=0), default=50, show_default=True, help="The most to show; 0 for all.")
@json_option
def command(words: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Search the directory for employers by name. It is downloaded first if it is missing or a week old.

    Example: jobspiders boards find childrens hospital
    """
    from jobspiders.runner.directory.update import update_if_due

    home = open_home()
    with progress() as bars:
        warnings = update_if_due(home, bars.update)
    for warning in warnings:
        warn(warning)
    with home.store.read() as db:
        if not count_boards(db):
            advice = (
                "Try again later" if home.config.directory.locations else "Name one under [directory] in config.toml"
            )
            raise JobspidersError(f"There is no directory to search. {advice}, or add a board by its URL.")
        found, about = directory.find(db, " ".join(words), limit or None), directory.describe(home, db)
    if as_json:
        fields = ("url", "source", "slug", "watched")
        print_json([{"company": each.name} | {name: getattr(each, name) for name in fields} for each in found.boards])
        return
    for board in found.boards:
        click.echo(f"{board.name[:40]:<40}  {board.url}{'  (watched)' if board.watched else ''}")
    if not found.total:
        click.echo("No board has those words in its name. Try fewer, or: jobspiders boards add CAREERS-URL")
    else:
        shown = f", of which {limit:,} are shown (see --limit)" if found.total > len(found.boards) else ""
        click.echo(f"{count(found.total, 'board')}{shown}. Watch one: jobspiders boards add URL")
    click.secho("\n".join(about), dim=True)
