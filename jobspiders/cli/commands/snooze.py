import click

from jobspiders.cli.common import find_posting, open_home
from jobspiders.items import utc_now
from jobspiders.store import changes, queue
from jobspiders.triage.snoozing import MAX_DAYS, snooze


@click.command("snooze")
@click.argument("reference", metavar="ID-OR-URL")
@click.option(
    "--days",
    type=click.IntRange(0, MAX_DAYS),
    default=7,
    metavar="N",
    help="For how long; 0 ends it. The default is 7.",
)
def command(reference: str, days: int) -> None:
    """Keep a job out of your lists for some days. It returns in time for its deadline.

    Example: jobspiders snooze k3xq --days 3
    """
    with open_home().store.write() as db:
        record = find_posting(db, reference)
        others = [sibling.id for sibling in queue.siblings(db, record) if not sibling.decision]
        change = changes.by_id(db, snooze(db, [record.id, *others], days, utc_now()) or 0)
    click.echo(change.description if change else "Nothing was changed.")
