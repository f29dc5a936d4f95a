"""Opens the sockets of a site and serves it, for `start` and `serve`."""

import ctypes
import logging
import platform
import signal
import socket
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from jobspiders.admin.config_file import broken_file
from jobspiders.cli.output import warn
from jobspiders.config.site import Site, is_loopback, is_private_address
from jobspiders.errors import InputError
from jobspiders.home import Home

if TYPE_CHECKING:
    import uvicorn
    from fastapi import FastAPI

LOOPBACK, DEFAULT_PORT = "127.0.0.1", 8000
_M_ARENA_MAX = -8  # glibc's number for this setting
_EVERY_ADDRESS = ("", "0.0.0.0", "::")


def check_owners_host(host: str, site: Site) -> None:
    """Raise InputError unless the owner's site, which has no TLS of its own, may listen on this address."""
    if not (is_loopback(host) or is_private_address(host) or (host in _EVERY_ADDRESS and site.owner_url)):
        raise InputError(
            f"Your own site is not encrypted, so it does not listen on {host or 'every address'}. Give this computer's "
            "address in a private network, or set owner_url under [site] to your TLS proxy's. "
            "Add --public to `serve` for the read-only site."
        )


def listen(host: str, port: int) -> socket.socket:
    """Return a socket that listens on this address. Raise InputError if it cannot be opened."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error}. Try another --port or --host.") from None
    # Inherited by each connection. Without it, a response's body waits 40 ms for the headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def listen_at_owner_url(site: Site, first: socket.socket, stack: ExitStack) -> list[socket.socket]:
    """Return a second socket if `owner_url` names an address in a private network that `first` does not cover."""
    url = urlsplit(site.owner_origin or "")
    host, port, (bound_host, bound_port, *_) = url.hostname or "", url.port or 80, first.getsockname()
    if url.scheme != "http" or not is_private_address(host):
        return []
    if bound_port == port and bound_host in (host, *_EVERY_ADDRESS):
        return []
    try:
        return [stack.enter_context(listen(host, port))]
    except InputError:
        warn(f"Cannot listen at {site.owner_origin}. Has this computer's address changed? Correct it under Settings.")
        return []


def address_of(listener: socket.socket) -> str:
    """Return the URL at which this computer reaches the socket."""
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def serve(app: "FastAPI", listeners: list[socket.socket]) -> None:
    """Serve until SIGINT or SIGTERM, and then return."""
    _run(_server(app), listeners)


def serve_until_mended(home: Home, listener: socket.socket) -> bool:
    """Serve the pages that correct config.toml and secrets.env. Return whether both can now be used.

    The socket stays open, so the browser's next request waits there for the real site.
    """
    from jobspiders.web.repair import create_repair_app

    def stop() -> None:
        # With the socket closed first, this server cannot take the request that follows its last response.
        for each in server.servers:
            each.close()
        server.should_exit = True

    server = _server(create_repair_app(home, stop))
    _run(server, [listener.dup()])
    return not broken_file(home)


def _server(app: "FastAPI") -> "uvicorn.Server":
    import uvicorn

    _limit_memory_pools()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    # The site decides by itself whose forwarding headers to trust. Visitors' searches are not logged.
    config = uvicorn.Config(
        app, proxy_headers=False, access_log=False, log_config=None, ws="none", timeout_graceful_shutdown=5
    )
    return uvicorn.Server(config)


def _run(server: "uvicorn.Server", listeners: list[socket.socket]) -> None:
    # Uvicorn raises the signal again after its shutdown, which would end the process before its caller has tidied up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.run(listeners)


def _limit_memory_pools() -> None:
    """Have all threads share two of glibc's memory pools.

    Each update of the search index starts new threads, and leaves 15 MB behind in the pool that one of them was given.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)
