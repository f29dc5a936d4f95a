import logging
import os
import sys
from functools import partial

import click

from jobspiders.cli.common import locked_home, proxy_option, tidy_up
from jobspiders.cli.cycles import news, print_news
from jobspiders.cli.output import warn
from jobspiders.cli.printer import Printer
from jobspiders.delivery import Delivered, deliver
from jobspiders.home import Home
from jobspiders.items import utc_now


@click.command("watch")
@proxy_option
def command(proxy: str | None) -> None:
    """Read each board whenever it is due, print new matches and send digests, until stopped.

    A board is due every 2 minutes if it is starred or answers 304, and else every 10. A change to the config or
    profile takes effect by itself. Example: jobspiders watch
    """
    from jobspiders.crawl.run import run_spider
    from jobspiders.crawl.selection import apply_config
    from jobspiders.crawl.watch import WatchSpider

    with locked_home() as home:
        printer = Printer()
        printer.show(partial(_print_start, home, apply_config(home)))
        logging.getLogger("jobspiders.crawl.watch").addHandler(logging.StreamHandler())
        announce = partial(_announce, home, printer, set[str]())
        context = run_spider(WatchSpider, home, {"JOBSPIDERS_PROXY": proxy}, None, announce=announce)
    if not context.interrupted:
        home.close()
        os.execv(sys.executable, sys.orig_argv)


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
