"""Prints the result of a run."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

import click
from sqlalchemy import Connection

from jobspiders.cli.output import print_entries, print_json, warn
from jobspiders.crawl.report import COUNTS
from jobspiders.errors import JobspidersError
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.items import READABLE, Outcome, Record, utc_now
from jobspiders.store import pending, posting_json
from jobspiders.store.entries import entries

if TYPE_CHECKING:
    from jobspiders.runner.finish import RunResult

MAX_MATCHES_SHOWN, MAX_PROBLEMS_SHOWN = 25, 25
MAX_MATCHES_LOADED = 10_000  # an import with no filters can make millions
NO_BOARDS = "There are no boards to read. Add one: jobspiders boards add URL"
NO_NETWORK = (
    "No network: none of the boards' hosts could be reached. Check the connection or proxy, "
    "or see jobspiders work without one: make demo"
)


class NewMatches(NamedTuple):
    """The matches that the user has not been shown yet."""

    db: Connection
    matches: list[Record]  # best first
    beyond: int  # how many more there are


@contextmanager
def new_matches(home: Home) -> Iterator[NewMatches]:
    """Yield the new matches. They are marked as shown after the block, so none is lost if the process is killed."""
    with home.store.read() as db:
        matches = pending.unshown(db, MAX_MATCHES_LOADED)
        beyond = max(0, pending.count_unshown(db) - MAX_MATCHES_LOADED) if len(matches) == MAX_MATCHES_LOADED else 0
        yield NewMatches(db, matches, beyond)
    if matches:
        with home.store.write() as db:
            if beyond:  # the user has been sent to `review` for the rest
                pending.mark_all_shown(db, utc_now())
            else:
                pending.mark_shown(db, (record.id for record in matches), utc_now())


def _print_matches(new: NewMatches) -> None:
    print_entries(entries(new.db, new.matches))
    if new.beyond:
        click.echo(f"`jobspiders review` has {new.beyond:,} more.")


def print_result(home: Home, result: "RunResult", as_json: bool, printed: set[str] | None = None) -> None:
    """Print the new matches and the run's summary.

    A command that repeats passes `printed`, for the warnings and matches that it has printed.
    If no board was read, it then prints only what is new.
    """
    with new_matches(home) as new:
        if as_json:
            _print_json(result, new)
        elif result.boards or printed is None:
            _print_text(result, new)
        else:
            # If the store cannot mark the matches as shown, they must not be printed again every few seconds.
            _print_matches(new._replace(matches=[each for each in new.matches if each.id not in printed]))
            printed.update(each.id for each in new.matches)
            for warning in set(result.warnings) - printed:
                warn(warning)
    if printed is not None:
        printed.update(result.warnings)
        printed.difference_update(each.id for each in new.matches)
    if result.delivery_summary:
        click.echo(result.delivery_summary, err=True)


def exit_if_failed(result: "RunResult") -> None:
    """Exit with an error if the run was offline or stopped, or could read no board."""
    if result.offline:
        raise SystemExit(1)
    if result.interrupted:
        raise JobspidersError("The run was stopped. The next one continues where it stopped.")
    if result.boards and not any(report.outcome in READABLE or report.resting for report in result.boards):
        raise JobspidersError("No board was readable. `jobspiders boards list` gives the reason for each.")


def _totals(result: "RunResult") -> dict[str, int]:
    return {name: sum(getattr(report, name) for report in result.boards) for name in COUNTS}


def _outcomes(result: "RunResult") -> dict[str, int]:
    found = Counter[str](report.outcome for report in result.boards)
    return {outcome: found[outcome] for outcome in get_args(Outcome)}


def _print_json(result: "RunResult", new: NewMatches) -> None:
    summary: dict[str, Any] = {"outcomes": _outcomes(result), **_totals(result), "warnings": result.warnings}
    for warning in result.warnings:
        warn(warning)
    matches = list(posting_json.as_json(new.db, new.matches))
    print_json(summary | {"boards": result.boards, "matches": matches, "more_matches": new.beyond})


def _print_text(result: "RunResult", new: NewMatches) -> None:
    found = entries(new.db, new.matches)
    print_entries(found[:MAX_MATCHES_SHOWN])
    print_reads(result)
    if not result.boards:
        return
    if waiting := pending.count_with_verdict(new.db, "waiting"):
        click.echo(f"{count(waiting, 'posting')} still to be scored by Claude.")
    total = len(found) + new.beyond
    more = (
        f" These are the best {MAX_MATCHES_SHOWN}; `jobspiders review` has them all."
        if total > MAX_MATCHES_SHOWN
        else ""
    )
    click.secho(f"{count(total, 'new match', 'new matches') if total else 'No new matches'}.{more}", bold=True)


def print_reads(result: "RunResult") -> None:
    """Print the run's problems and warnings, and its counts of boards and postings."""
    problems = [report for report in result.boards if report.reason]
    if result.interrupted or (result.offline and len(problems) > 3):
        problems = []  # they all have the same reason, which is printed once
    for report in problems[:MAX_PROBLEMS_SHOWN]:
        click.secho(f"{report.outcome}: {report.url}: {report.reason}", fg="yellow")
    if len(problems) > MAX_PROBLEMS_SHOWN:
        click.echo(f"`jobspiders boards list` shows {len(problems) - MAX_PROBLEMS_SHOWN:,} more such boards.")
    for warning in result.warnings:
        warn(warning)
    if not result.boards:
        return
    outcomes = ", ".join(f"{number:,} {outcome}" for outcome, number in _outcomes(result).items() if number)
    totals = _totals(result)
    click.echo(f"{count(len(result.boards), 'board')}: {outcomes}.")
    click.echo(
        "Postings: {new:,} new, of which {passed:,} pass; {changed:,} changed, {closed:,} closed.".format(**totals)
    )
    if any(totals[name] for name in ("enriched", "enrichment_failed", "enrichment_truncated")):
        texts = (
            "Texts: {enriched:,} fetched, {enrichment_failed:,} failed, {enrichment_truncated:,} left for the next run."
        )
        click.echo(texts.format(**totals))
