import logging
import os
import sys
from functools import partial

import click

from jobspiders.cli.common import locked_home, proxy_option, tidy_up
from jobspiders.cli.cycles import news, print_news
from jobspiders.cli.output import warn
from jobspiders.delivery import deliver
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
        for warning in apply_config(home):
            warn(warning)
        click.echo(f"Watching. The log is {home.log_path}; Ctrl-C stops.", err=True)
        logging.getLogger("jobspiders.crawl.watch").addHandler(logging.StreamHandler())
        announce = partial(_announce, home, set[str]())
        context = run_spider(WatchSpider, home, {"JOBSPIDERS_PROXY": proxy}, None, announce=announce)
    if not context.interrupted:
        home.close()
        sys.stdout.flush()
        os.execv(sys.executable, sys.orig_argv)


def _announce(home: Home, told: set[str]) -> None:
    tidy_up(home)
    with news(home) as new:
        print_news(new)
    delivered = deliver(home, utc_now())
    for warning in set(delivered.warnings) - told:
        told.add(warning)
        warn(warning)
    if delivered.summary:
        click.echo(delivered.summary, err=True)
