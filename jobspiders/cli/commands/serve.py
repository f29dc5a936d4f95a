from contextlib import ExitStack

import click

from jobspiders.cli import serving
from jobspiders.cli.common import apply_profile, open_home


@click.command("serve")
@click.option(
    "--public", is_flag=True, help="Serve the read-only site for everyone, from a home made by `init --index`."
)
@click.option(
    "--host",
    default=serving.LOOPBACK,
    metavar="ADDRESS",
    help="Where to listen. Without --public, only an address in a private network.",
)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="The default is 8000.")
def command(public: bool, host: str, port: int) -> None:
    """Run a website for your matches, search, applications and boards. Unlike `start`, it reads boards only on request.

    Example: jobspiders serve --port 8000
    """
    from jobspiders.admin.crawling import Crawl
    from jobspiders.web.app import create_app
    from jobspiders.web.login import site_token

    home = open_home()
    if not public:
        serving.check_owners_host(host, home.config.site)
    with ExitStack() as stack:
        listeners = [stack.enter_context(serving.listen(host, port))]
        address = serving.address_of(listeners[0])
        if public:
            app = create_app(home, public=True)
            if home.has_scope and not home.is_read_only():
                apply_profile(home)
            click.echo(f"The public site is at {address} (Ctrl+C stops it)")
        else:
            apply_profile(home)
            listeners += serving.listen_at_owner_url(home.config.site, listeners[0], stack)
            app = create_app(home, public=False, crawl=stack.enter_context(Crawl(home, continuous=False)))
            click.echo(f"Your site is at {address}/?token={site_token(home)} (Ctrl+C stops it)")
        serving.serve(app, listeners)
