import click

from jobspiders.cli.common import find_posting, open_home
from jobspiders.triage.links import open_link


@click.command("open")
@click.argument("references", metavar="ID-OR-URL...", nargs=-1, required=True)
def command(references: tuple[str, ...]) -> None:
    """Open postings in your browser, each at its most direct link.

    Example: jobspiders open k3xq
    """
    with open_home().store.read() as db:
        records = [find_posting(db, reference) for reference in references]
    for record in records:
        click.echo(open_link(record))
