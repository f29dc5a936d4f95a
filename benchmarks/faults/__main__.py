import sys
from contextlib import nullcontext

import click

from benchmarks.faults.breakages import BREAKAGES
from benchmarks.faults.simulation import CHECKS, simulate


@click.command()
@click.option("--cycles", default=1000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--break", "broken", type=click.Choice(CHECKS), help="Break the rule that this check guards.")
def main(cycles, seed, broken):
    """Simulate churn, failing boards, kills and a full disk. Fails unless every check counts 0."""
    with BREAKAGES.get(broken, nullcontext()), click.progressbar(length=cycles, label="Cycles", file=sys.stderr) as bar:
        result = simulate(cycles, seed, advance=lambda: bar.update(1))
    for name, number in sorted(result.events.items()):
        click.echo(f"{number:8,}  {name}")
    click.echo()
    for check, jobs in result.wrong.items():
        click.echo(f"{len(jobs):8,}  {check}  {sorted(jobs)[:5] or ''}".rstrip())
    sys.exit(any(result.wrong.values()))


main()
