import click

from jobspiders import exports
from jobspiders.cli.common import current_home, find_posting, json_option
from jobspiders.cli.output import print_entries, print_json
from jobspiders.entries import entries
from jobspiders.parsing.text import html_to_text
from jobspiders.store import postings


@click.command("show")
@click.argument("reference", metavar="ID-OR-URL")
@json_option
def command(reference: str, as_json: bool) -> None:
    """Show one posting."""
    with current_home().store.read() as db:
        records = postings.with_text(db, [find_posting(db, reference)])
        if as_json:
            print_json(next(exports.as_json(db, records, text=True)))
        else:
            print_entries(entries(db, records))
            click.echo(html_to_text(records[0].posting.description_html or "No text is stored."))
