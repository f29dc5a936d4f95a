from pathlib import Path

import click

from jobspiders.cli.common import current_home, find_posting
from jobspiders.cli.triaging import update_tracker
from jobspiders.ingest.on_demand import fetch_text
from jobspiders.items import APPLIED, utc_now
from jobspiders.store import postings
from jobspiders.triage.applications.preparing import NO_CV, Help, help_with, request_draft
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
@click.option(
    "--draft",
    is_flag=True,
    help="Send the posting and your CV to Claude, for a fit assessment, CV wording and a cover letter.",
)
def command(reference: str, parent: Path | None, name: str | None, draft: bool) -> None:
    """Create a folder of notes for applying to a posting, and mark it interested. Nothing is overwritten.

    The notes compare the job's requirements with your stored CV, and have Claude's draft if you have asked for one.

    Example: jobspiders scaffold k3xq --dir ~/notes/opportunities
    """
    home, now = current_home(), utc_now()
    with home.store.read() as db:
        [record] = postings.with_text(db, [find_posting(db, reference)])
    fetch_text(home, record)

    def get_help() -> Help:
        if draft:
            click.echo("Asking Claude for a draft, unless one is stored. That can take a minute.", err=True)
            request_draft(home, record)
        found = help_with(home, record)
        if found.requirements and not found.has_cv:
            click.echo(NO_CV, err=True)
        return found

    parent = (parent or home.path / "opportunities").expanduser()
    page = write_opportunity(record, parent, name, now.astimezone().date(), get_help)
    click.echo(f"Wrote {page}")
    if record.decision not in (*APPLIED, "starred", "interested"):
        with home.store.write() as db:
            decide(db, record, "interested", None, now)
        click.echo(f"{record.id} interested: {record.posting.title}")
        update_tracker(home)
