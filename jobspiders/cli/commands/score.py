from typing import TYPE_CHECKING

import click

from jobspiders.cli.common import current_home, json_option
from jobspiders.cli.output import dollars, print_json, progress, warn
from jobspiders.formatting import count
from jobspiders.items import MATCHES, utc_now
from jobspiders.store import pending, spend

if TYPE_CHECKING:
    from jobspiders.scoring.scorer import Scorer

NO_KEY = "Claude is not set up, so jobs are scored without it. To use it, set ANTHROPIC_API_KEY."


@click.command("score")
@click.option("--show-prompt", is_flag=True, help="Print the next prompt for Claude, and send nothing.")
@json_option
def command(show_prompt: bool, as_json: bool) -> None:
    """Score the postings that have no score yet, without reading any boards.

    Example: jobspiders score --show-prompt
    """
    from jobspiders.scoring.scorer import Scorer

    scorer = Scorer(current_home())
    if show_prompt:
        return _show_prompt(scorer, as_json)
    with progress() as bars:
        scorer.score_all(last=True, progress=bars.update)
    return report(scorer, as_json)


def report(scorer: "Scorer", as_json: bool = False) -> None:
    """Print what was scored, and what Claude has cost today."""
    with scorer.home.store.read() as db:
        waiting = pending.count_with_verdict(db, "waiting")
        spent = spend.spent_since(db, spend.start_of_day(utc_now()))
    verdicts: dict[str, int] = {
        verdict: scorer.results.verdicts[verdict] for verdict in (*MATCHES, "pending", "dismissed")
    }
    scored, warnings = sum(verdicts.values()), scorer.warnings if scorer.settings.is_set_up else [NO_KEY]
    if as_json:
        print_json({"scored": scored, **verdicts, "waiting": waiting, "spent_today": spent, "warnings": warnings})
        return
    for warning in warnings:
        warn(warning)
    if scorer.use_claude:
        tally = ", ".join(f"{number:,} {verdict}" for verdict, number in verdicts.items() if number)
        kinds = f": {tally}" if tally else ""
        click.echo(f"Claude scored {count(scored, 'posting')}{kinds}." + f" {waiting:,} waiting." * bool(waiting))
        click.echo(f"Spent today: {dollars(spent)} of {dollars(scorer.settings.daily_cap)}.")
    if verdicts["queued"]:
        click.echo("`jobspiders review` shows the matches.")


def _show_prompt(scorer: "Scorer", as_json: bool) -> None:
    call = next(scorer.caller.calls(scorer.next_groups()), None) or scorer.caller.prompter.call([])
    if as_json:
        print_json(call.request)
    else:
        click.echo(f"{call.system}\n\n{call.question}")
