from collections.abc import Mapping

import click

from jobspiders.cli.columns import fit_column, print_columns
from jobspiders.cli.common import current_home, json_option
from jobspiders.cli.output import dollars, print_json
from jobspiders.ingest import directory
from jobspiders.items import utc_now
from jobspiders.reports.scouting import ScoutingStatus
from jobspiders.reports.stats import BoardHealth, Freshness, Stats, format_age, gather

MAX_BOARDS_SHOWN = 15
# There can be tens of thousands of boards, which a rich table is too slow for.
_BOARD_ROW = "{}  {:<16} {:<8} {:>7} {:>15}"
_UNDECIDED = {
    "queued": "in the queue",
    "linkedin": "only on LinkedIn",
    "waiting": "waiting for Claude",
    "without_verdict": "not scored yet",
}


@click.command("stats")
@click.option("--boards", "every_board", is_flag=True, help=f"List every board, not only the worst {MAX_BOARDS_SHOWN}.")
@json_option
def command(every_board: bool, as_json: bool) -> None:
    """Show the health of your boards, and counts of postings, decisions and spending on Claude.

    Example: jobspiders stats --boards
    """
    home = current_home()
    stats = gather(home, utc_now())
    if as_json:
        print_json(stats)
        return
    _print_totals(stats, is_index=home.config.public_index)
    with home.store.read() as db:
        _print_scouting(stats.scouting, directory.problems(home, db) + directory.describe(home, db))
    if not stats.boards:
        click.echo("\nNo boards yet. Add one: jobspiders boards add URL")
        return
    _print_sources({**stats.sources, "all": stats.freshness})
    _print_boards(stats.boards, len(stats.boards) if every_board else MAX_BOARDS_SHOWN)


def _print_totals(stats: Stats, *, is_index: bool) -> None:
    spend, undecided = stats.spend, {_UNDECIDED.get(name, name): number for name, number in stats.undecided.items()}
    lines = {
        "Postings": "{listed:,} listed, of which {passing:,} pass; {closed:,} closed".format(**stats.postings),
        "Undecided": _tally(undecided),
        "Decisions": _tally(stats.decisions),
        "Claude": f"{dollars(spend.today)} today (cap {dollars(spend.daily_cap)}), "
        f"{dollars(spend.last_30_days)} in 30 days",
    }
    if is_index:  # it scores and queues nothing
        del lines["Undecided"], lines["Decisions"]
    for label, text in lines.items():
        click.echo(click.style(f"{label:<11}", bold=True) + text)
    if spend.trouble:
        click.secho(f"{'':<11}{spend.trouble}", fg="yellow")


def _print_scouting(scouting: ScoutingStatus, about_directory: list[str]) -> None:
    if not (scouting.boards or scouting.enabled):
        return
    lines = [
        ("" if scouting.enabled else "off; ") + f"looked at {scouting.describe()}",
        f"{scouting.due:,} due, {scouting.failed:,} failed, {scouting.dead:,} gone or closed to crawlers",
        f"{scouting.requests_today:,} of {scouting.daily_requests:,} requests today",
        *(f"{backend} is paused: {reason}" for backend, reason in scouting.paused.items()),
        *about_directory,
    ]
    click.echo(click.style(f"{'Scouting':<11}", bold=True) + f"\n{'':<11}".join(lines))


def _print_sources(sources: Mapping[str, Freshness]) -> None:
    heads = "Source", "Boards", "Failing", "Never read", "Median age", "Worst age"
    rows = []
    for name, each in sources.items():
        counts = (f"{number:,}" for number in (each.boards, each.failing, each.never_read))
        ages = ("-" if age is None else format_age(age) for age in (each.median_seconds, each.worst_seconds))
        rows.append([name, *counts, *ages])
    click.echo()
    print_columns(heads, rows, labels=1)


def _print_boards(boards: list[BoardHealth], limit: int) -> None:
    heading, *names = fit_column(["Board", *(board.company for board in boards[:limit])])
    click.secho("\n" + _BOARD_ROW.format(heading, "Source", "Health", "Listed", "Last good read"), bold=True)
    for board, name in zip(boards[:limit], names, strict=True):
        age = format_age(board.age_seconds) + (" ago" if board.good_at else "")
        row = _BOARD_ROW.format(name, board.source, board.health, f"{board.listed:,}", age)
        click.secho(row, fg="yellow" if board.reason else None)
        if board.reason:
            click.secho(f"  {board.url}: {board.reason}", dim=True)
    if len(boards) > limit:
        click.echo(f"These are the worst {limit} of {len(boards):,}. `jobspiders stats --boards` lists them all.")


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in counts.items() if number) or "none"
