from typing import cast, get_args

import click

from jobspiders import exports
from jobspiders.cli.common import current_home, json_option
from jobspiders.cli.output import count, print_entries, print_json
from jobspiders.entries import entries
from jobspiders.items import Verdict
from jobspiders.store import owed
from jobspiders.triage.decisions import DECISIONS, decision_named

VERDICTS: tuple[str, ...] = get_args(Verdict)


@click.command("review")
@click.option("--status", type=click.Choice(VERDICTS + DECISIONS, case_sensitive=False), default="queued")
@click.option("--limit", type=click.IntRange(0), default=50, help="The most postings to list; 0 lists all.")
@json_option
def command(status: str, limit: int, as_json: bool) -> None:
    """List the matches that wait for your decision, best first."""
    with current_home().store.read() as db:
        if status in VERDICTS:
            records = owed.with_verdict(db, cast(Verdict, status), limit or None)
        else:
            records = owed.with_decision(db, [decision_named(status)], limit or None)
        if as_json:
            print_json(list(exports.as_json(db, records)))
            return
        print_entries(entries(db, records))
        total = owed.count_with_verdict(db, cast(Verdict, status)) if status in VERDICTS else len(records)
        more = " `--limit 0` lists them all." if total > len(records) else ""
        click.echo(f"{count(total, 'posting')} {status}.{more}")
