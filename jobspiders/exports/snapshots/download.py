"""Reads a snapshot's files by name, from a folder or a URL, and never from anywhere outside it."""

import os
import ssl
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import httpx2

from jobspiders.config.http import http_client
from jobspiders.errors import InputError
from jobspiders.exports.snapshots.manifest import MANIFEST
from jobspiders.rules.addresses import is_private

Blocks = Generator[bytes, None, None]
Reader = Callable[[str], Blocks]

BLOCK_BYTES = 1 << 20
READ_TIMEOUT = 30  # seconds of silence
MAX_REDIRECTS = 5


@contextmanager
def reader_at(place: Path | str) -> Iterator[Reader]:
    """Yield a function that reads a snapshot's file by name. `place` is the path or URL of its folder or manifest."""
    if isinstance(place, Path):
        yield partial(_read, (place.parent if place.name == MANIFEST and place.is_file() else place).resolve())
        return
    with http_client(READ_TIMEOUT) as client:
        yield partial(_download, client, _folder_url(place))


def _read(folder: Path, name: str) -> Blocks:
    path = (folder / name).resolve()
    if not path.is_relative_to(folder):
        raise InputError(f"{folder / name} is a link that leads out of the snapshot.")
    if not path.is_file():
        raise InputError(f"{folder} has no file {name}. Name a folder that `jobspiders snapshot` wrote, or a file.")
    with path.open("rb") as file:
        yield from iter(partial(file.read, BLOCK_BYTES), b"")


def _folder_url(text: str) -> httpx2.URL:
    try:
        url = httpx2.URL(text)
    except httpx2.InvalidURL:
        raise InputError("That is not a URL. Write it like https://example.org/jobs/") from None
    _refuse_if_private(url.host, url.host)
    path = url.raw_path.partition(b"?")[0].removesuffix(f"/{MANIFEST}".encode()).rstrip(b"/")
    return url.copy_with(raw_path=path + b"/", fragment=None)


def _download(client: httpx2.Client, folder: httpx2.URL, name: str) -> Blocks:
    url, shown = folder.join(name), _without_secrets(folder.join(name))
    try:
        for _ in range(MAX_REDIRECTS + 1):
            request = client.build_request("GET", url, extensions={"trace": _peer_guard(folder.host)})
            with closing(client.send(request, stream=True)) as response:
                if response.next_request:
                    url = _check_redirect(folder, response.next_request.url, shown)
                    continue
                if response.status_code != httpx2.codes.OK:
                    raise InputError(f"{shown} answered {response.status_code}. Check that this is a snapshot's URL.")
                yield from response.iter_raw(BLOCK_BYTES)
                return
    except (httpx2.HTTPError, httpx2.InvalidURL, ssl.SSLError, UnicodeError) as error:
        raise InputError(f"Cannot fetch {shown}: {str(error).rstrip('.') or type(error).__name__}.") from None
    raise InputError(f"{shown} redirects more than {MAX_REDIRECTS} times.")


def _check_redirect(folder: httpx2.URL, target: httpx2.URL, shown: str) -> httpx2.URL:
    """Return the redirect's target if it is inside the snapshot's folder, and otherwise raise InputError."""
    same_server = (target.host, target.port) == (folder.host, folder.port) and target.scheme in (folder.scheme, "https")
    if not same_server or not target.path.startswith(folder.path) or ".." in unquote(target.path):
        raise InputError(
            f"{shown} redirects out of the snapshot, to {_without_secrets(target)}. If you trust that, import it."
        )
    return target.copy_with(userinfo=folder.userinfo)


def _peer_guard(host: str) -> Callable[[str, dict[str, Any]], None]:
    """Return a trace callback that refuses a private peer address once connected, before anything is sent.

    A proxy's address is not checked, because the user chose it.
    """
    connecting_to = None

    def trace(event: str, info: dict[str, Any]) -> None:
        nonlocal connecting_to
        if event.endswith("connect_tcp.started"):
            connecting_to = info["host"]
        elif event.endswith("connect_tcp.complete") and connecting_to == host.encode("idna").decode():
            try:
                _refuse_if_private(info["return_value"].get_extra_info("server_addr")[0], host)
            except InputError:
                info["return_value"].close()
                raise

    return trace


def _refuse_if_private(address: str, host: str) -> None:
    if is_private(address) and os.environ.get("JOBSPIDERS_ALLOW_PRIVATE") != "1":
        raise InputError(f"{host} is a private address; set JOBSPIDERS_ALLOW_PRIVATE=1 if it is yours.")


def _without_secrets(url: httpx2.URL) -> str:
    return str(url.copy_with(userinfo=b"", query=None))[:300]
