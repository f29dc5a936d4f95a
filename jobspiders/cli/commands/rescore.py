import sys
from typing import TYPE_CHECKING

import click

from jobspiders.cli.commands.score import NO_KEY, report
from jobspiders.cli.common import current_home
from jobspiders.cli.output import dollars, progress
from jobspiders.errors import InputError
from jobspiders.formatting import count

if TYPE_CHECKING:
    from jobspiders.scoring.rescoring import Plan


@click.command("rescore")
@click.option("--yes", "-y", is_flag=True, help="Go ahead without asking.")
@click.option("--dry-run", is_flag=True, help="Only show the estimated cost.")
@click.option("--no-wait", is_flag=True, help="Start a batch and exit; a later `run` or `score` reads its results.")
def command(yes: bool, dry_run: bool, no_wait: bool) -> None:
    """Have Claude score your undecided postings again, for example after you change your profile.

    It shows the estimated cost first. If it is interrupted, it continues where it stopped.

    Example: jobspiders rescore --yes
    """
    from jobspiders.scoring import rescoring
    from jobspiders.scoring.scorer import Scorer

    scorer = Scorer(current_home())
    if not scorer.use_claude:
        scorer.score_all(last=True, progress=lambda *_: None)
        click.echo(" ".join([*(scorer.warnings or [NO_KEY]), "The other scores are up to date."]))
        return
    plan = rescoring.plan(scorer)
    if not plan.postings:
        click.echo("There are no undecided postings to score again.")
        return
    _describe(plan, scorer.settings.model)
    if dry_run or not (yes or plan.resumes or _confirmed()):
        return
    with progress() as bars:
        left = rescoring.rescore(scorer, plan, bars.update, wait=not no_wait)
    report(scorer)
    if left:
        click.echo(f"{count(left, 'posting')} still to be scored again: `run`, `score` or `rescore` will continue.")


def _describe(plan: "Plan", model: str) -> None:
    opening = "Continuing with" if plan.resumes else "To score again:"
    click.echo(f"{opening} {count(plan.postings, 'posting')}. Estimated cost with {model}: {dollars(plan.cost)}.")
    if plan.in_batches:
        click.echo(
            "A Message Batch costs half, and can take up to a day. You can stop at any time, and continue later."
        )
    if plan.cost > plan.left_today:
        click.echo(f"{dollars(plan.left_today)} of today's cap is left. The best postings go first; the rest wait.")


def _confirmed() -> bool:
    try:
        return click.confirm("Go ahead?")
    except click.Abort:
        if sys.stdin.isatty():
            raise
        raise InputError("Nothing was sent. Add --yes to go ahead without being asked.") from None
