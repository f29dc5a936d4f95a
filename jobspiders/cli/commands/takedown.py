import click

from jobspiders.admin.setup.answers import read_line
from jobspiders.cli.common import apply_profile, find_posting, open_home
from jobspiders.errors import InputError
from jobspiders.formatting import count
from jobspiders.items import utc_now
from jobspiders.rules.identity import company_key
from jobspiders.store import takedowns

_reason = click.option("--reason", default="", metavar="TEXT", help="A note for `takedown list`. It is never public.")
_SNAPSHOT = "If you publish a snapshot, run `jobspiders snapshot` again."


@click.group("takedown")
def command() -> None:
    """Keep a posting or an employer out of everything that you publish, now and after later crawls.

    Example: jobspiders takedown block "Quillmark" --reason "asked by mail"
    """


@command.command("hide")
@click.argument("posting")
@_reason
def hide(posting: str, reason: str) -> None:
    """Hide a posting, given by its id or URL, and the same job from other sources."""
    with open_home().store.write() as db:
        record = find_posting(db, posting)
        hidden = takedowns.hide(db, record, read_line(reason), utc_now())
    click.echo(f"Hid {count(hidden, 'posting')}. To undo it: jobspiders takedown restore {record.id}\n{_SNAPSHOT}")


@command.command("block")
@click.argument("employer")
@_reason
def block(employer: str, reason: str) -> None:
    """Hide all of an employer's postings, delete their descriptions, and stop reading its boards."""
    if not company_key(employer := read_line(employer)):
        raise InputError("Give the employer's name as its postings show it.")
    with open_home().store.write() as db:
        hidden = takedowns.block(db, employer, read_line(reason), utc_now())
    outcome = f"Hid {count(hidden, 'posting')} and deleted their text. {_SNAPSHOT}"
    click.echo(
        f"Blocked {employer}. {outcome if hidden else 'No stored posting has that name, so check its spelling.'}"
    )


@command.command("list")
def list_() -> None:
    """List what has been taken down."""
    with open_home().store.read() as db:
        found = takedowns.everything(db)
    lines = (f"{x.at:%Y-%m-%d}  {'employer' if x.is_employer else 'posting '}  {x.name}  {x.reason}" for x in found)
    click.echo("\n".join(map(str.rstrip, lines)) or "Nothing has been taken down.")


@command.command("restore")
@click.argument("name")
def restore(name: str) -> None:
    """Publish a posting or an employer again. Deleted descriptions return with their board's next read."""
    home = open_home()
    with home.store.write() as db:
        if not takedowns.restore(db, name := read_line(name)):
            raise InputError(f'"{name}" has not been taken down. See: jobspiders takedown list')
    apply_profile(home)
    click.echo(f"Restored {name}.")
