import click

from jobspiders.cli.common import current_home, json_option
from jobspiders.cli.output import print_entries, print_json
from jobspiders.cli.triaging import print_findings
from jobspiders.spiders.registry import catalogue
from jobspiders.store import posting_json
from jobspiders.store.entries import entries
from jobspiders.triage.why import explain


@click.command("why")
@click.argument("reference", metavar="URL-OR-ID")
@json_option
def command(reference: str, as_json: bool) -> None:
    """Explain why you did not see a job, and what to do about it. This does not use the network.

    Example: jobspiders why "https://boards.greenhouse.io/quillmark/jobs/5120934"
    """
    home = current_home()
    with home.store.read() as db:
        record, findings = explain(home, db, reference, catalogue)
        records = [record] if record else []
        if as_json:
            posting = next(posting_json.as_json(db, records), None)
            print_json({"answer": findings[0].code, "findings": [f._asdict() for f in findings], "posting": posting})
        else:
            print_entries(entries(db, records))
            print_findings(findings)
