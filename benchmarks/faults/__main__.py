import sys
from contextlib import nullcontext

import click

from benchmarks.faults.breakages import BREAKAGES
from benchmarks.faults.simulation import simulate


@click.command()
@click.option("--cycles", default=1000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--break", "broken", type=click.Choice(list(BREAKAGES)), help="Break this rule, so that a check fails.")
def main(cycles, seed, broken):
    """Simulate churn, failing boards, mail and clocks, kills and a full disk. Fails unless all checks count 0."""
    breakage = BREAKAGES[broken][1] if broken else nullcontext()
    with breakage, click.progressbar(length=cycles, label="Cycles", file=sys.stderr) as bar:
        result = simulate(cycles, seed, advance=lambda: bar.update(1))
    for name, number in sorted(result.events.items()):
        click.echo(f"{number:8,}  {name}")
    click.echo()
    for check, jobs in result.wrong.items():
        click.echo(f"{len(jobs):8,}  {check}  {sorted(jobs)[:5] or ''}".rstrip())
    sys.exit(any(result.wrong.values()))


main()
