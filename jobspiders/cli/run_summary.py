"""Tells the user what a cycle came to."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

import click
from sqlalchemy import Connection

from jobspiders.cli.output import print_entries, print_json, warn
from jobspiders.errors import JobspidersError
from jobspiders.exports import fields
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.items import READABLE, Outcome, Record, utc_now
from jobspiders.store import pending
from jobspiders.store.entries import entries

if TYPE_CHECKING:
    from jobspiders.runner.run import Cycle

MATCHES_SHOWN, PROBLEMS_SHOWN = 25, 25
MATCHES_LOADED = 10_000  # an import with no gates can make millions
NO_NETWORK = (
    "No network: none of the boards' hosts could be reached. Check the connection or proxy, "
    "or see jobspiders work without one: make demo"
)
TOTALS = ("new", "passed", "changed", "closed", "enriched", "enrichment_failed", "enrichment_truncated")


class News(NamedTuple):
    db: Connection
    matches: list[Record]  # best first
    beyond: int  # how many more there are


@contextmanager
def news(home: Home) -> Iterator[News]:
    """The matches that are new. They count as shown once the block has ended, so a kill before that loses none."""
    with home.store.read() as db:
        matches = pending.unshown(db, MATCHES_LOADED)
        beyond = max(0, pending.count_unshown(db) - MATCHES_LOADED) if len(matches) == MATCHES_LOADED else 0
        yield News(db, matches, beyond)
    if matches:
        with home.store.write() as db:
            if beyond:  # the user has been sent to `review` for the rest
                pending.mark_all_shown(db, utc_now())
            else:
                pending.mark_shown(db, (record.id for record in matches), utc_now())


def print_news(new: News) -> None:
    print_entries(entries(new.db, new.matches))
    if new.beyond:
        click.echo(f"`jobspiders review` has {new.beyond:,} more.")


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


def print_cycle_json(cycle: "Cycle", new: News) -> None:
    summary: dict[str, Any] = {"outcomes": _outcomes(cycle), **_totals(cycle), "warnings": cycle.warnings}
    for warning in cycle.warnings:
        warn(warning)
    matches = list(fields.as_json(new.db, new.matches))
    print_json(summary | {"boards": cycle.boards, "matches": matches, "more_matches": new.beyond})


def print_cycle(cycle: "Cycle", new: News) -> None:
    found = entries(new.db, new.matches)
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
    if waiting := pending.count_with_verdict(new.db, "waiting"):
        click.echo(f"{count(waiting, 'posting')} still to be scored by Claude.")
    total = len(found) + new.beyond
    more = f" These are the best {MATCHES_SHOWN}; `jobspiders review` has them all." if total > MATCHES_SHOWN else ""
    click.secho(f"{count(total, 'new match', 'new matches') if total else 'No new matches'}.{more}", bold=True)
