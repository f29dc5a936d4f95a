from typing import TYPE_CHECKING, Any

import click

from jobspiders.cli.columns import print_columns, print_section
from jobspiders.cli.common import json_option, open_home
from jobspiders.cli.output import print_json
from jobspiders.formatting import count
from jobspiders.items import utc_now

if TYPE_CHECKING:
    from jobspiders.reports.demand import Outlook

SCOPE = "This is demand in this corpus, which is your boards and your ledger. It is not the labour market."
KINDS = {
    "postings": ("New postings", "By the date first seen. A board's first read, imports and mail do not count."),
    "applications": ("Your applications", "By their date in the ledger. Those with no date or title do not count."),
}
_HEADINGS = "Title", "Last 7 days", "Last 30 days", "Next 7 days", "Next 30 days", "Latest weeks"
WEEKS_SHOWN = 6


@click.command("demand")
@click.argument("words", nargs=-1)
@click.option("--limit", type=click.IntRange(0), default=20, metavar="N", help="How many titles to list; 0 for all.")
@json_option
def command(words: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Count and forecast new postings, and your applications, for each job title that contains WORDS.

    Example: jobspiders demand data engineer
    """
    from jobspiders.reports import demand

    now, wanted = utc_now(), demand.canonical_title(" ".join(words)).split()
    with open_home().store.read() as db:
        outlooks = {"postings": demand.of_postings(db, now), "applications": demand.of_applications(db, now)}
    titles = {kind: outlook.busiest(wanted)[: limit or None] for kind, outlook in outlooks.items()}
    if as_json:
        kinds = {kind: _described(KINDS[kind][1], outlook, titles[kind]) for kind, outlook in outlooks.items()}
        print_json({"date": f"{now:%Y-%m-%d}", "scope": SCOPE} | kinds)
        return
    print_section(f"Demand as of {now:%Y-%m-%d}", SCOPE)
    for kind, outlook in outlooks.items():
        print_section(*KINDS[kind])
        _print(outlook, titles[kind])


def _described(definition: str, outlook: "Outlook", titles: list[str]) -> dict[str, Any]:
    return {
        "definition": definition,
        "weeks": outlook.weeks,
        "method": outlook.method,
        "backtest": outlook.backtest and outlook.backtest._asdict(),
        "titles": [
            {"title": each, **outlook.figures[each]._asdict(), "weekly": outlook.weekly[each]} for each in titles
        ],
    }


def _print(outlook: "Outlook", titles: list[str]) -> None:
    if not titles:
        click.echo("None with these words." if outlook.figures else "None yet.")
        return
    rows = []
    for title in titles:
        week, month, next_week, next_month = outlook.figures[title]
        weeks = " ".join(f"{number:>3}" for number in outlook.weekly[title][-WEEKS_SHOWN:])
        rows.append([title, f"{week:,}", f"{month:,}", f"{next_week:,.1f}", f"{next_month:,.1f}", weeks])
    print_columns(_HEADINGS, rows, labels=1)
    click.echo(f"Forecast by {outlook.method}, from {count(outlook.weeks, 'week')}.")
    if test := outlook.backtest:
        click.echo(
            f"Backtest on {count(test.forecasts, 'forecast')} for a title's next week: mean error {test.error:.2f}, "
            f'against {test.last_week_error:.2f} for "same as last week".'
        )
    else:
        click.echo("A backtest needs three weeks.")
