from itertools import chain
from typing import get_args

import click

from jobspiders.cli.common import current_home, json_option, with_all_facts
from jobspiders.cli.output import print_entries, print_json
from jobspiders.cli.triaging import filter_options
from jobspiders.cli.tuning import explain_few_matches
from jobspiders.formatting import count
from jobspiders.items import Decision, Verdict
from jobspiders.store import counts, learned_order, posting_json, postings, queue
from jobspiders.store.entries import entries

STATUSES = (*get_args(Verdict), *get_args(Decision), "snoozed", "filtered", "closed")
NEARLY_QUEUED: dict[Verdict, str] = {
    "linkedin": "with only a LinkedIn link",
    "pending": "the maybes, whose fit is doubtful",
    "waiting": "still to be scored",
}


@click.command("review")
@click.option(
    "--status",
    type=click.Choice(STATUSES, case_sensitive=False),
    default="queued",
    metavar="STATUS",
    help=f"Which postings: {', '.join(STATUSES)}. The default is queued.",
)
@filter_options
@click.option("--limit", type=click.IntRange(0), default=50, metavar="N", help="How many to list; 0 for all.")
@json_option
def command(filters: queue.Filters, limit: int, as_json: bool) -> None:
    """List the matches that are waiting for your decision, best first.

    Example: jobspiders review --remote --days 7 --min-score 70
    """
    home = with_all_facts(current_home()) if filters.status == "filtered" else current_home()
    with home.store.read() as db:
        groups, is_whole = queue.read(db, filters, limit or None)
        records = postings.in_order(db, chain(*groups[: limit or None]))
        if as_json:
            print_json(list(posting_json.as_json(db, records)))
            return
        print_entries(entries(db, records))
        total, undecided = sum(map(len, groups)), counts.undecided_by_verdict(db)
        if filters.status in get_args(Verdict) and filters == queue.Filters(filters.status):
            total, is_whole = undecided[filters.status], True
        more = " `--limit 0` lists them all." if total > len(records) else ""
        status = "only on LinkedIn" if filters.status == "linkedin" else filters.status
        click.echo(f"{'' if is_whole else 'Over '}{count(total, 'posting')} {status}.{more}")
        if records and filters.status in get_args(Verdict) and learned_order.decisions(db):
            click.echo("The order follows your stars, applications and skips, as well as the scores.")
        if filters.status == "dismissed":
            click.echo("These scored low. Those that you dismissed yourself are under `--status skipped`.")
        if filters == queue.Filters():
            for verdict, meaning in NEARLY_QUEUED.items():
                if number := undecided[verdict]:
                    click.echo(f"`--status {verdict}` lists {number:,} more, {meaning}.")
    if filters == queue.Filters():
        explain_few_matches(home, is_brief=True)
