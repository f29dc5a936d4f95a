import logging
import os
import signal
import sys
import time
from contextlib import ExitStack, closing
from functools import partial
from typing import TYPE_CHECKING

import click

from jobspiders.cli.common import apply_profile, open_home, proxy_option, tidy_up
from jobspiders.cli.output import warn
from jobspiders.cli.printer import Printer
from jobspiders.cli.run_summary import news, print_news
from jobspiders.delivery import Delivered, deliver
from jobspiders.errors import DamagedStoreError, InputError, JobspidersError, StoreError
from jobspiders.home import Home
from jobspiders.items import utc_now

if TYPE_CHECKING:
    from jobspiders.runner.watch_settings import KeptSettings

RESTART_VARIABLE = "JOBSPIDERS_RESTARTED_PID"
RETRY_INTERVAL = 3  # seconds


@click.command("watch")
@proxy_option
def command(proxy: str | None) -> None:
    """Read each board whenever it is due, print new matches and send digests, until stopped.

    A board is due every 2 minutes if it is starred or answers 304, and else every 10. A change to the config or
    profile takes effect by itself. Example: jobspiders watch
    """
    from jobspiders.runner.run import run_spider
    from jobspiders.runner.watch import WatchSpider
    from jobspiders.runner.watch_settings import KeptSettings

    # A restart inherits the variables of secrets.env, and must not fail on a mistake that was made in it since.
    is_restart, printer = os.environ.get(RESTART_VARIABLE) == str(os.getpid()), Printer()
    with closing(Home() if is_restart else open_home()) as home, ExitStack() as locks:
        settings = KeptSettings(home)
        warnings = _resume(home, settings, locks, printer) if is_restart else _begin(home, settings, locks)
        printer.show(partial(_print_start, home, warnings))
        logging.getLogger("jobspiders.runner.watch").addHandler(logging.StreamHandler())
        arguments = {"announce": partial(_announce, home, printer, set[str]()), "kept_settings": settings}
        try:
            if run_spider(WatchSpider, home, {"JOBSPIDERS_PROXY": proxy}, None, **arguments).interrupted:
                return
        except StoreError as error:
            printer.show(partial(warn, str(error)))
            time.sleep(RETRY_INTERVAL)
    os.execve(sys.executable, sys.orig_argv, os.environ | {RESTART_VARIABLE: str(os.getpid())})


def _begin(home: Home, settings: "KeptSettings", locks: ExitStack) -> list[str]:
    """Take the run lock and apply the user's files. Return their warnings."""
    locks.enter_context(home.sole_run())
    while not settings.keep(settings.current()):
        pass  # a file was saved while it was being checked
    settings.apply_to(home)
    return _apply_settings(home)


def _resume(home: Home, settings: "KeptSettings", locks: ExitStack, printer: Printer) -> list[str]:
    """Go on after a restart, waiting for as long as the store is away or another run has the lock."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    settings.apply_to(home)
    told = set[str]()
    while True:
        try:
            locks.enter_context(home.sole_run())
            return _apply_settings(home)
        except (InputError, DamagedStoreError):
            raise
        except JobspidersError as error:
            locks.close()
            if str(error) not in told:
                told.add(str(error))
                printer.show(partial(warn, f"{error} `watch` waits, and then goes on."))
        time.sleep(RETRY_INTERVAL)


def _apply_settings(home: Home) -> list[str]:
    from jobspiders.crawl.selection import apply_config

    apply_profile(home)
    return apply_config(home)


def _print_start(home: Home, warnings: list[str]) -> None:
    for warning in warnings:
        warn(warning)
    click.echo(f"Watching. The log is {home.log_path}; Ctrl-C stops.", err=True)


def _announce(home: Home, printer: Printer, told: set[str]) -> None:
    tidy_up(home)
    delivered = Delivered()
    try:
        delivered = deliver(home, utc_now())
    finally:
        printer.show(partial(_print_round, home, delivered, told))


def _print_round(home: Home, delivered: Delivered, told: set[str]) -> None:
    with news(home) as new:
        print_news(new)
    for warning in set(delivered.warnings) - told:
        told.add(warning)
        warn(warning)
    if delivered.summary:
        click.echo(delivered.summary, err=True)
