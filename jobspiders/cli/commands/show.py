import click

from jobspiders.cli.common import current_home, find_posting, json_option, with_all_facts
from jobspiders.cli.output import print_entries, print_json
from jobspiders.cli.triaging import print_details, print_text
from jobspiders.ingest.on_demand import fetch_text
from jobspiders.store import ledger, posting_json, postings
from jobspiders.store.entries import entries
from jobspiders.triage import findings
from jobspiders.triage.details import facts_of, history_of


@click.command("show")
@click.argument("reference", metavar="ID-OR-URL")
@json_option
def command(reference: str, as_json: bool) -> None:
    """Show a posting: its facts and the words that they came from, its status, history and description.

    Example: jobspiders show k3xq
    """
    home = current_home()
    with home.store.read() as db:
        [record] = postings.with_text(db, [find_posting(db, reference)])
    fetch_text(home, record)
    if as_json and record.filtered:
        with_all_facts(home)  # for its duplicates
    with home.store.read() as db:
        application = ledger.of_posting(db, record.id)
        if as_json:
            print_json(next(posting_json.as_json(db, [record], text=True)) | {"application": application})
            return
        state = [finding.text for finding in (*findings.queue_status(home, record), *findings.relatives(db, record))]
        print_entries(entries(db, [record]), state)
    if record.note and not record.decision:
        state.append(f"Your note: {record.note}")
    print_details(facts_of(record))
    click.echo("\n".join(("", *state, "")))
    print_details(history_of(record, application))
    click.echo()
    print_text(record)
