from pathlib import Path

import click

from jobspiders.cli.common import current_home, find_posting
from jobspiders.cli.triaging import update_tracker
from jobspiders.items import APPLIED, utc_now
from jobspiders.store import postings
from jobspiders.triage.decisions import decide
from jobspiders.triage.opportunity import write_opportunity


@click.command("scaffold")
@click.argument("reference", metavar="ID-OR-URL")
@click.option(
    "--dir",
    "parent",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to make the folder. The default is `opportunities` in your home.",
)
@click.option("--name", help="The folder's name. The default is the company's.")
def command(reference: str, parent: Path | None, name: str | None) -> None:
    """Create a folder of notes for applying to a posting, and mark it interested. Nothing is overwritten.

    Example: jobspiders scaffold k3xq --dir ~/notes/opportunities
    """
    home, now = current_home(), utc_now()
    with home.store.read() as db:
        [record] = postings.with_text(db, [find_posting(db, reference)])
    page = write_opportunity(
        record, (parent or home.path / "opportunities").expanduser(), name, now.astimezone().date()
    )
    click.echo(f"Wrote {page}")
    if record.decision not in (*APPLIED, "starred", "interested"):
        with home.store.write() as db:
            decide(db, record, "interested", None, now)
        click.echo(f"{record.id} interested: {record.posting.title}")
        update_tracker(home)
