import os
import socket
import sys
import webbrowser
from contextlib import ExitStack, suppress
from threading import Thread

import click

from jobspiders.admin.config_file import broken_file
from jobspiders.cli import serving
from jobspiders.cli.common import open_home
from jobspiders.cli.output import warn
from jobspiders.config import environment, site_address
from jobspiders.config.site import Site
from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.store.locking import file_lock

SPARE_PORTS = 20


@click.command("start")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The default is 8000, or the next free one.")
@click.option(
    "--host",
    default=serving.LOOPBACK,
    metavar="ADDRESS",
    help="Where to listen, such as this computer's address in your private network.",
)
@click.option("--no-browser", is_flag=True, help="Only print the link.")
def command(port: int | None, host: str, no_browser: bool) -> None:
    """Run your job search: read the boards, serve your site and open it in the browser, until stopped.

    It needs no setup: the first page asks what job you want. If `watch` or a schedule already reads your boards, it
    leaves that to them.

    Example: jobspiders start
    """
    from jobspiders.admin.crawling import Crawl
    from jobspiders.admin.setup import homes
    from jobspiders.web.app import create_app

    home = open_home()
    broken = broken_file(home)
    serving.check_owners_host(host, Site() if broken == home.config_path else home.config.site)
    with file_lock(home.path / "start.lock", wait=0) as is_first, ExitStack() as stack:
        if not is_first:
            link = _link(home)
            click.echo(f"jobspiders is already running. Your site is at {link}")
            if _can_open_browser() and not no_browser:
                webbrowser.open(link)
            return
        listener = stack.enter_context(_listen_on_free_port(host) if port is None else serving.listen(host, port))
        site_address.remember(home.path, serving.address_of(listener))
        if broken:
            warn(f"{broken} has a mistake. Your site shows it, and how to mend it.")
            _announce(home, no_browser=no_browser)
            if not serving.serve_until_mended(home, listener):
                return
            stack.enter_context(environment.loaded(home.secrets_path))
        others = serving.listen_at_owner_url(home.config.site, listener, stack)
        if not (home.has_store or home.log_path.exists()):
            homes.create(home, None, None)
        crawl = Crawl(home, continuous=True)
        app = create_app(home, public=False, crawl=crawl)
        if not broken:
            _announce(home, no_browser=no_browser)
        _report_other_crawl(home)
        with crawl:
            serving.serve(app, [listener, *others])


def _link(home: Home) -> str:
    from jobspiders.web.login import site_token

    return f"{site_address.last(home.path)}/?token={site_token(home)}"


def _announce(home: Home, *, no_browser: bool) -> None:
    link = _link(home)
    click.echo(f"Your site is at {link} (Ctrl+C stops it)")
    if _can_open_browser() and not no_browser:
        Thread(target=webbrowser.open, args=(link,), daemon=True).start()  # some browsers do not return


def _listen_on_free_port(host: str) -> socket.socket:
    for port in range(serving.DEFAULT_PORT, serving.DEFAULT_PORT + SPARE_PORTS):
        with suppress(InputError):
            return serving.listen(host, port)
    return serving.listen(host, 0)


def _report_other_crawl(home: Home) -> None:
    from jobspiders.admin.setup import schedules

    if schedules.is_active(home.path):
        click.echo("Your schedule reads the boards, so no second crawl is started.")
    elif home.is_fetching():
        click.echo("Another jobspiders is reading the boards. This one takes over if that stops.")


def _can_open_browser() -> bool:
    """Return whether there is a desktop. Without one, Python would start a text browser in this terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
