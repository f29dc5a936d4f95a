import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.faults.truth import SIZES
from benchmarks.months.simulation import Months
from standin import Web
from tests.delivery.test_faults import Choosy

IN_NAMESPACE = "MONTHS_IN_NAMESPACE"


@click.command()
@click.option("--days", default=90, show_default=True, type=click.IntRange(6, 90))
@click.option("--seed", default=1, show_default=True)
@click.option("--keep", type=click.Path(path_type=Path), help="Copy the home and the output to this folder at the end.")
def main(days, seed, keep):
    """Run `jobspiders start` through simulated days with faults. Fails unless all checks count 0. Needs Linux."""
    if not os.environ.get(IN_NAMESPACE):  # it gets a network with loopback only, and may mount a small disk
        command = ["unshare", "--map-root-user", "--mount", "--net", *sys.orig_argv]
        os.execvpe("unshare", command, os.environ | {IN_NAMESPACE: "1"})
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    with TemporaryDirectory() as folder, Choosy() as inbox, Web() as web:
        months = Months(Path(folder), inbox, web, seed, tuple(SIZES))
        click.echo("day   site MB  files  crawl MB  files  postings  store kB  home kB  wrong")
        try:
            months.run(days, advance=lambda: _print_day(months))
        finally:
            if keep:
                shutil.copytree(folder, keep, dirs_exist_ok=True)
            months.machine.close()
        tracebacks = months.machine.output.read_text().count("Traceback")
    for name, number in sorted(months.events.items()):
        click.echo(f"{number:8,}  {name}")
    click.echo(f"\n{_cpu(resource.RUSAGE_CHILDREN):8.0f}  s of CPU, and {_cpu(resource.RUSAGE_SELF):.0f} s to simulate")
    for check, jobs in months.wrong.items():
        click.echo(f"{len(jobs):8,}  {check}  {sorted(jobs)[:5] or ''}".rstrip())
    click.echo(f"{tracebacks:8,}  tracebacks")
    sys.exit(bool(tracebacks) or any(months.wrong.values()))


def _print_day(months):
    if usage := months.usage.get(months.day):
        computer, (site, crawl) = months.machine, (usage.get(name, (0, 0)) for name in ("site", "crawl"))
        with computer.home.store.read() as db:
            postings = db.exec_driver_sql("SELECT count(*) FROM postings").scalar()
            size = db.exec_driver_sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").scalar()
        wrong = {check: count for check, count in months.result.counts.items() if count}
        click.echo(
            f"{months.day:3} {site[0]:9} {site[1]:6} {crawl[0]:9} {crawl[1]:6} {postings:9} {size // 1000:9} "
            f"{computer.kilobytes('**/*'):8}  {wrong or 0}"
        )


def _cpu(who):
    return sum(resource.getrusage(who)[:2])


main()
