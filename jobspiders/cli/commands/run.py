from collections import Counter
from typing import TYPE_CHECKING, Any, get_args

import click
from sqlalchemy import Connection

from jobspiders import exports
from jobspiders.cli.common import current_home, json_option, proxy_option, tidy_up
from jobspiders.cli.output import count, print_entries, print_json, progress, warn
from jobspiders.delivery import Delivered, deliver
from jobspiders.entries import entries
from jobspiders.errors import JobspidersError
from jobspiders.items import READABLE, Outcome, Record, utc_now
from jobspiders.store import owed

if TYPE_CHECKING:
    from jobspiders.crawl.run import Cycle

MATCHES_SHOWN, PROBLEMS_SHOWN = 25, 25
NO_NETWORK = (
    "No network: none of the boards' hosts could be reached. Check the connection or proxy, "
    "or see jobspiders work without one: make demo"
)
TOTALS = ("new", "passed", "changed", "closed", "enriched", "enrichment_failed", "enrichment_truncated")


@click.command("run")
@click.argument("names", metavar="[SOURCE]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Also read every remote board, this once.")
@click.option("--browser", is_flag=True, help="Also read the remote boards that need a browser.")
@click.option("--browser-only", is_flag=True, help="Read only the remote boards that need a browser.")
@proxy_option
@json_option
def command(names: tuple[str, ...], proxy: str | None, as_json: bool, **choices: bool) -> None:
    """Read every board now, and show the new postings that fit.

    It fails only if no board at all was readable. Example: jobspiders run lever ashby
    """
    from jobspiders.crawl.run import crawl
    from jobspiders.crawl.selection import Selection, apply_config

    selection = Selection.of(names, **choices)
    home = current_home()
    with home.sole_run():
        warnings = apply_config(home)
        with progress() as bars:
            cycle = crawl(home, selection, proxy, bars.update)
            if not (cycle.offline or cycle.interrupted):
                tidy_up(home, bars.counter("Grouping duplicates"))
        if cycle.offline:
            warn(NO_NETWORK)  # at once: mail is still tried, since a dead proxy does not stop it, and may be slow
        delivered = Delivered() if cycle.interrupted else deliver(home, utc_now())
        cycle.warnings += warnings + delivered.warnings
        with home.store.read() as db:
            matches = owed.unshown(db)
            (_print_json if as_json else _print_text)(db, cycle, matches)
        with home.store.write() as db:
            owed.mark_shown(db, (record.id for record in matches), utc_now())
    if delivered.summary:
        click.echo(delivered.summary, err=True)
    _conclude(cycle)


def _conclude(cycle: "Cycle") -> None:
    if cycle.offline:
        raise SystemExit(1)
    if cycle.interrupted:
        raise JobspidersError("The run was stopped. The next one goes on from here.")
    if cycle.boards and not any(report.outcome in READABLE or report.resting for report in cycle.boards):
        raise JobspidersError("No board was readable. `jobspiders boards list` gives the reason for each.")


def _totals(cycle: "Cycle") -> dict[str, int]:
    return {name: sum(getattr(report, name) for report in cycle.boards) for name in TOTALS}


def _outcomes(cycle: "Cycle") -> dict[str, int]:
    found = Counter[str](report.outcome for report in cycle.boards)
    return {outcome: found[outcome] for outcome in get_args(Outcome)}


def _print_json(db: Connection, cycle: "Cycle", matches: list[Record]) -> None:
    summary: dict[str, Any] = {"outcomes": _outcomes(cycle), **_totals(cycle), "warnings": cycle.warnings}
    for warning in cycle.warnings:
        warn(warning)
    print_json(summary | {"boards": cycle.boards, "matches": list(exports.as_json(db, matches))})


def _print_text(db: Connection, cycle: "Cycle", matches: list[Record]) -> None:
    found = entries(db, matches)
    print_entries(found[:MATCHES_SHOWN])
    problems = [report for report in cycle.boards if report.reason]
    if cycle.interrupted or (cycle.offline and len(problems) > 3):
        problems = []  # all have the one reason, which follows
    for report in problems[:PROBLEMS_SHOWN]:
        click.secho(f"{report.outcome}: {report.url}: {report.reason}", fg="yellow")
    if len(problems) > PROBLEMS_SHOWN:
        click.echo(f"`jobspiders boards list` shows {len(problems) - PROBLEMS_SHOWN:,} more such boards.")
    for warning in cycle.warnings:
        warn(warning)
    if not cycle.boards:
        click.echo("There are no boards to read. Add one: jobspiders boards add URL")
        return
    outcomes = ", ".join(f"{number:,} {outcome}" for outcome, number in _outcomes(cycle).items() if number)
    totals = _totals(cycle)
    click.echo(f"{count(len(cycle.boards), 'board')}: {outcomes}.")
    click.echo(
        "Postings: {new:,} new, of which {passed:,} pass; {changed:,} changed, {closed:,} closed.".format(**totals)
    )
    if any(totals[name] for name in TOTALS[-3:]):
        texts = (
            "Texts: {enriched:,} fetched, {enrichment_failed:,} failed, {enrichment_truncated:,} left for the next run."
        )
        click.echo(texts.format(**totals))
    if waiting := owed.count_with_verdict(db, "waiting"):
        click.echo(f"{count(waiting, 'posting')} still to be scored by Claude.")
    more = (
        f" These are the best {MATCHES_SHOWN}; `jobspiders review` has them all." if len(found) > MATCHES_SHOWN else ""
    )
    click.secho(f"{count(len(found), 'new match', 'new matches') if found else 'No new matches'}.{more}", bold=True)
