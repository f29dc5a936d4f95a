import logging
import os
import signal
import sys
import time
from contextlib import ExitStack, closing
from functools import partial

import click

from jobspiders.cli.common import apply_profile, open_home, proxy_option
from jobspiders.cli.output import warn
from jobspiders.cli.printer import Printer
from jobspiders.cli.run_summary import print_result
from jobspiders.errors import DamagedStoreError, InputError, JobspidersError, StoreError
from jobspiders.home import Home

RESTART_VARIABLE = "JOBSPIDERS_RESTARTED_PID"
RETRY_INTERVAL = 3  # seconds


@click.command("watch")
@proxy_option
def command(proxy: str | None) -> None:
    """Keep reading the boards, printing new matches and sending digests, until stopped.

    A board is read every 2 minutes if it is starred or can say cheaply that nothing has changed, and otherwise every
    10. Changes to your config or profile take effect without a restart.

    Example: jobspiders watch
    """
    from jobspiders.crawl.stop_switch import StopSwitch
    from jobspiders.runner.background import BackgroundCall
    from jobspiders.runner.continuous import DELIVERY_GRACE
    from jobspiders.runner.run import run_spider
    from jobspiders.runner.watch import WatchSpider
    from jobspiders.runner.watch_settings import KeptSettings

    # A restart inherits the variables of secrets.env, and must not fail on a mistake that was made in it since.
    is_restart, printer = os.environ.get(RESTART_VARIABLE) == str(os.getpid()), Printer()
    with closing(Home() if is_restart else open_home()) as user_home, ExitStack() as stack:
        settings = KeptSettings(user_home)
        if is_restart:
            home = stack.enter_context(closing(settings.make_home()))
            warnings = _resume(home, stack.enter_context(ExitStack()), printer)
        else:
            stack.enter_context(user_home.run_lock())
            while not settings.keep(settings.current()):
                pass  # a file was saved while it was being checked
            home = settings.make_home(user_home.store)
            warnings = _apply_settings(home)
        printer.show(partial(_print_start, home, warnings))
        for name in ("jobspiders.runner.watch", "jobspiders.runner.continuous"):
            logging.getLogger(name).addHandler(logging.StreamHandler())
        announce = BackgroundCall(partial(_announce, home, printer, set[str]()))
        arguments = {"announce": announce, "kept_settings": settings}
        try:
            crawler = run_spider(WatchSpider, home, {"JOBSPIDERS_PROXY": proxy}, None, **arguments)
            if StopSwitch.of(crawler).interrupted:
                announce.wait(DELIVERY_GRACE)
                return
        except StoreError as error:
            printer.show(partial(warn, str(error)))
            time.sleep(RETRY_INTERVAL)
        announce.wait(None)  # a digest that a restart cut off might be sent twice
    os.execve(sys.executable, sys.orig_argv, os.environ | {RESTART_VARIABLE: str(os.getpid())})


def _resume(home: Home, locks: ExitStack, printer: Printer) -> list[str]:
    """Take the run lock after a restart. Wait for as long as the store is unreachable or another run has the lock."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    shown_warnings = set[str]()
    while True:
        try:
            locks.enter_context(home.run_lock())
            return _apply_settings(home)
        except (InputError, DamagedStoreError):
            raise
        except JobspidersError as error:
            locks.close()
            if str(error) not in shown_warnings:
                shown_warnings.add(str(error))
                printer.show(partial(warn, f"{error} `watch` waits, and then goes on."))
        time.sleep(RETRY_INTERVAL)


def _apply_settings(home: Home) -> list[str]:
    from jobspiders.spiders.selection import apply_config

    apply_profile(home)
    return apply_config(home)


def _print_start(home: Home, warnings: list[str]) -> None:
    for warning in warnings:
        warn(warning)
    click.echo(f"Watching. The log is {home.log_path}; Ctrl-C stops.", err=True)


def _announce(home: Home, printer: Printer, shown_warnings: set[str]) -> None:
    """Send the digests that are due, and print the new matches even if that fails."""
    from jobspiders.runner.finish import RunResult, finish_run

    result = RunResult()
    try:
        finish_run(home, result)
    finally:
        printer.show(partial(print_result, home, result, False, shown_warnings))
