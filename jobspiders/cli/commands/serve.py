import logging
import socket
from contextlib import suppress

import click

from jobspiders.cli.common import current_home, open_home
from jobspiders.errors import InputError


@click.command("serve")
@click.option(
    "--public", is_flag=True, help="Serve the read-only site for everyone, from a home made by `init --index`."
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Where to listen. Only a --public site may be reachable from other computers.",
)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="The default is 8000.")
def command(public: bool, host: str, port: int) -> None:
    """Run a website for your matches, search, applications and boards.

    Example: jobspiders serve --port 8000
    """
    import uvicorn

    from jobspiders.web.app import create_app
    from jobspiders.web.guard import is_loopback
    from jobspiders.web.login import site_token

    if not public and not is_loopback(host):
        raise InputError(
            f"Your own site is not encrypted, so it listens on loopback only, and not on {host or 'every address'}. "
            "Add --public for the read-only site, or reach yours through an SSH tunnel."
        )
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    with _listen(host, port) as listener:
        home = open_home() if public else current_home()
        app = create_app(home, public=public)
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        if not public:
            address += f"/?token={site_token(home)}"
        click.echo(f"{'The public' if public else 'Your'} site is at {address} (Ctrl+C stops it)")
        # The site decides by itself whose forwarding headers to trust. Visitors' searches are not logged.
        config = uvicorn.Config(
            app, proxy_headers=False, access_log=False, log_config=None, ws="none", timeout_graceful_shutdown=5
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error}. Try another --port or --host.") from None
    # Inherited by each connection. Without it, a response's body waits 40 ms for the headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
