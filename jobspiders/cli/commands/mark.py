import click

from jobspiders.cli.common import find_posting, open_home
from jobspiders.items import utc_now
from jobspiders.triage.decisions import decide, decision_named


@click.command("mark")
@click.argument("reference", metavar="ID-OR-URL")
@click.argument("decision")
@click.option("--note", "--notes", "note", help="Why, for you and for Claude.")
def command(reference: str, decision: str, note: str | None) -> None:
    """Record your decision on a posting.

    Example: jobspiders mark k3xq applied --note "through a referral"
    """
    named = decision_named(decision)
    with open_home().store.write() as db:
        record = find_posting(db, reference)
        decide(db, record, named, note, utc_now())
    click.echo(f"{record.id} {named}: {record.posting.title}")
