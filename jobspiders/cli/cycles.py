"""Tells the user what a cycle came to."""

from collections import Counter
from typing import TYPE_CHECKING, Any, get_args

import click
from sqlalchemy import Connection

from jobspiders import exports
from jobspiders.cli.output import count, print_entries, print_json, warn
from jobspiders.entries import entries
from jobspiders.errors import JobspidersError
from jobspiders.items import READABLE, Outcome, Record
from jobspiders.store import owed

if TYPE_CHECKING:
    from jobspiders.crawl.run import Cycle

MATCHES_SHOWN, PROBLEMS_SHOWN = 25, 25
NO_NETWORK = (
    "No network: none of the boards' hosts could be reached. Check the connection or proxy, "
    "or see jobspiders work without one: make demo"
)
TOTALS = ("new", "passed", "changed", "closed", "enriched", "enrichment_failed", "enrichment_truncated")


def conclude(cycle: "Cycle") -> None:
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


def print_cycle_json(db: Connection, cycle: "Cycle", matches: list[Record]) -> None:
    summary: dict[str, Any] = {"outcomes": _outcomes(cycle), **_totals(cycle), "warnings": cycle.warnings}
    for warning in cycle.warnings:
        warn(warning)
    print_json(summary | {"boards": cycle.boards, "matches": list(exports.as_json(db, matches))})


def print_cycle(db: Connection, cycle: "Cycle", matches: list[Record]) -> None:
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
