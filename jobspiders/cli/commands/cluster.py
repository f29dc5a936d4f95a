import signal
import time
from functools import partial
from typing import TYPE_CHECKING

import click

from jobspiders.cli.common import json_option, open_home, tidy_up
from jobspiders.cli.output import progress, warn
from jobspiders.cli.printer import Printer
from jobspiders.cli.run_summary import conclude, news, print_cycle, print_cycle_json, print_news
from jobspiders.delivery import Delivered, deliver
from jobspiders.errors import InputError, JobspidersError
from jobspiders.home import Home
from jobspiders.items import utc_now

if TYPE_CHECKING:
    from jobspiders.runner.cluster.coordinator import Coordinator
    from jobspiders.runner.run import Cycle

ROUND_EVERY = 60  # seconds at least, since each starts a process on every node


@click.command("cluster")
@click.argument("nodes", metavar="[NODE]...", nargs=-1)
@click.option("--watch", is_flag=True, help="Go on, round after round, until stopped.")
@click.option("--now", is_flag=True, help="Begin with every board, as `run` does, and not only those that are due.")
@json_option
def command(nodes: tuple[str, ...], watch: bool, now: bool, as_json: bool) -> None:
    """Have Scrapyd nodes read the boards that are due, and then score and deliver here.

    Each NODE is a Scrapyd's URL; by default they are the nodes under [cluster] in config.toml. All share one
    PostgreSQL store. Example: jobspiders cluster --watch http://node1:6800 http://node2:6800
    """
    from jobspiders.runner.cluster.coordinator import coordinating

    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with coordinating(open_home(), nodes) as coordinator:
            if watch:
                _watch(coordinator, now, as_json)
            else:
                _once(coordinator, now, as_json)
    except KeyboardInterrupt:
        if not watch:
            raise JobspidersError("The round was stopped. The next one goes on from here.") from None
    finally:
        signal.signal(signal.SIGTERM, before)


def _once(coordinator: "Coordinator", now: bool, as_json: bool) -> None:
    from jobspiders.runner.cluster.rounds import NO_NODE

    cycle, delivered = _round(coordinator, now)
    _print_round(coordinator.home, cycle, delivered, as_json, set())
    if not (cycle.boards or as_json):
        click.echo("No board is due. --now reads them all, and `jobspiders boards add URL` adds one.")
    if any(report.reason == NO_NODE for report in cycle.boards):
        raise JobspidersError("No node was left to read some of the boards. They stay due: mend the nodes, and repeat.")
    conclude(cycle)


def _watch(coordinator: "Coordinator", now: bool, as_json: bool) -> None:
    printer, told = Printer(), set[str]()
    printer.show(partial(click.echo, "Watching. Ctrl-C stops.", err=True))
    while True:
        next_round = time.monotonic() + ROUND_EVERY
        cycle, delivered = _round(coordinator, now)
        printer.show(partial(_print_round, coordinator.home, cycle, delivered, as_json, told))
        now = False
        time.sleep(max(0, next_round - time.monotonic()))
        try:
            coordinator.reload()
        except InputError as error:
            printer.show(partial(warn, f"{error} Until then, the earlier settings hold."))


def _round(coordinator: "Coordinator", now: bool) -> tuple["Cycle", Delivered]:
    home = coordinator.home
    with progress() as bars:
        cycle = coordinator.round(bars.update, due_only=not now)
        tidy_up(home, bars.update)
    delivered = deliver(home, utc_now())
    cycle.warnings += delivered.warnings
    return cycle, delivered


def _print_round(home: Home, cycle: "Cycle", delivered: Delivered, as_json: bool, told: set[str]) -> None:
    with news(home) as new:
        if as_json or cycle.boards:
            (print_cycle_json if as_json else print_cycle)(cycle, new)
        else:
            print_news(new)
            for warning in set(cycle.warnings) - told:
                warn(warning)
    told.update(cycle.warnings)
    if delivered.summary:
        click.echo(delivered.summary, err=True)
