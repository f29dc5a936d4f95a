import signal
import time
from functools import partial
from typing import TYPE_CHECKING

import click

from jobspiders.cli.common import json_option, open_home
from jobspiders.cli.output import progress, warn
from jobspiders.cli.printer import Printer
from jobspiders.cli.run_summary import exit_if_failed, print_result
from jobspiders.errors import InputError, JobspidersError

if TYPE_CHECKING:
    from jobspiders.runner.cluster.coordinator import Coordinator
    from jobspiders.runner.finish import RunResult

MIN_ROUND_INTERVAL = 60  # seconds; each round starts a process on every node
SCOUTING_OVERHEAD = 5  # seconds, for its process to start and end


@click.command("cluster")
@click.argument("nodes", metavar="[NODE]...", nargs=-1)
@click.option("--watch", is_flag=True, help="Repeat until stopped.")
@click.option("--now", is_flag=True, help="Begin with every board, as `run` does, and not only those that are due.")
@json_option
def command(nodes: tuple[str, ...], watch: bool, now: bool, as_json: bool) -> None:
    """Read the boards that are due on several machines, then score and send the matches from this one.

    Each NODE is the URL of a Scrapyd server; by default they are the nodes under [cluster] in config.toml. All of them
    share one PostgreSQL database.

    Example: jobspiders cluster --watch http://node1:6800 http://node2:6800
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
            raise JobspidersError("The round was stopped. The next one continues where it stopped.") from None
    finally:
        signal.signal(signal.SIGTERM, before)


def _once(coordinator: "Coordinator", now: bool, as_json: bool) -> None:
    from jobspiders.runner.cluster.rounds import NO_NODE
    from jobspiders.runner.scouting.between_rounds import scout_between_rounds

    result = _run_round(coordinator, now)
    print_result(coordinator.home, result, as_json, printed=set())
    if not (result.boards or as_json):
        click.echo("No board is due. --now reads them all, and `jobspiders boards add URL` adds one.")
    if any(report.reason == NO_NODE for report in result.boards):
        raise JobspidersError("No node was left to read some of the boards. Fix the nodes and run the command again.")
    scout_between_rounds(coordinator.home, coordinator.home.config.scouting.minutes_per_run)
    exit_if_failed(result)


def _watch(coordinator: "Coordinator", now: bool, as_json: bool) -> None:
    from jobspiders.runner.scouting.between_rounds import scout_between_rounds

    printer, printed = Printer(), set[str]()
    printer.show(partial(click.echo, "Watching. Ctrl-C stops.", err=True))
    while True:
        next_round = time.monotonic() + MIN_ROUND_INTERVAL
        result = _run_round(coordinator, now)
        printer.show(partial(print_result, coordinator.home, result, as_json, printed))
        now = False
        scout_between_rounds(coordinator.home, (next_round - time.monotonic() - SCOUTING_OVERHEAD) / 60)
        time.sleep(max(0, next_round - time.monotonic()))
        try:
            coordinator.reload()
        except InputError as error:
            printer.show(partial(warn, f"{error} Until then, the earlier settings hold."))


def _run_round(coordinator: "Coordinator", now: bool) -> "RunResult":
    from jobspiders.runner.finish import finish_run

    with progress() as bars:
        result = coordinator.round(bars.update, due_only=not now)
        finish_run(coordinator.home, result, bars.update)
    return result
