from collections.abc import Mapping

import click

from jobspiders.cli.common import current_home, json_option
from jobspiders.cli.output import dollars, print_json
from jobspiders.items import utc_now
from jobspiders.reports.stats import BoardHealth, Freshness, Stats, format_age, gather

BOARDS_SHOWN = 15
_SOURCE_ROW = "{:<18} {:>7} {:>8} {:>11} {:>11} {:>10}"
_BOARD_ROW = "{:<26} {:<16} {:<8} {:>7} {:>15}"
_UNDECIDED = {
    "queued": "in the queue",
    "linkedin": "only on LinkedIn",
    "waiting": "waiting for Claude",
    "unweighed": "not weighed yet",
}


@click.command("stats")
@click.option("--boards", "every_board", is_flag=True, help=f"List every board, not only the worst {BOARDS_SHOWN}.")
@json_option
def command(every_board: bool, as_json: bool) -> None:
    """Show postings, decisions and spend, and the health and freshness of the boards.

    Example: jobspiders stats --boards
    """
    stats = gather(current_home(), utc_now())
    if as_json:
        print_json(stats)
        return
    _print_totals(stats)
    if not stats.boards:
        click.echo("\nNo boards yet. Add one: jobspiders boards add URL")
        return
    _print_sources({**stats.sources, "all": stats.freshness})
    _print_boards(stats.boards, len(stats.boards) if every_board else BOARDS_SHOWN)


def _print_totals(stats: Stats) -> None:
    spend, undecided = stats.spend, {_UNDECIDED.get(name, name): number for name, number in stats.undecided.items()}
    lines = {
        "Postings": "{listed:,} listed, of which {passing:,} pass; {closed:,} closed".format(**stats.postings),
        "Undecided": _tally(undecided),
        "Decisions": _tally(stats.decisions),
        "Claude": f"{dollars(spend.today)} today (cap {dollars(spend.daily_cap)}), "
        f"{dollars(spend.last_30_days)} in 30 days",
    }
    for label, text in lines.items():
        click.echo(click.style(f"{label:<11}", bold=True) + text)
    if spend.trouble:
        click.secho(f"{'':<11}{spend.trouble}", fg="yellow")


def _print_sources(sources: Mapping[str, Freshness]) -> None:
    heads = "Source", "Boards", "Failing", "Never read", "Median age", "Worst age"
    click.secho("\n" + _SOURCE_ROW.format(*heads), bold=True)
    for name, each in sources.items():
        counts = (f"{number:,}" for number in (each.boards, each.failing, each.never_read))
        ages = ("-" if age is None else format_age(age) for age in (each.median_seconds, each.worst_seconds))
        click.echo(_SOURCE_ROW.format(name, *counts, *ages))


def _print_boards(boards: list[BoardHealth], most: int) -> None:
    click.secho("\n" + _BOARD_ROW.format("Board", "Source", "Health", "Listed", "Last good read"), bold=True)
    for board in boards[:most]:
        age = format_age(board.age_seconds) + (" ago" if board.good_at else "")
        row = _BOARD_ROW.format(board.company[:26], board.source, board.health, f"{board.listed:,}", age)
        click.secho(row, fg="yellow" if board.reason else None)
        if board.reason:
            click.secho(f"  {board.url}: {board.reason}", dim=True)
    if len(boards) > most:
        click.echo(f"These are the worst {most} of {len(boards):,}. `jobspiders stats --boards` lists them all.")


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in counts.items() if number) or "none"
