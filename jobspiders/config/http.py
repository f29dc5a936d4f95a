"""The HTTP client for requests that are not part of a crawl, such as downloads and calls to Scrapyd."""

from typing import Any

import httpx2

from jobspiders import __version__
from jobspiders.config import tls

CONNECT_TIMEOUT = 10


def http_client(timeout: float, *, headers: dict[str, str] | None = None, **options: Any) -> httpx2.Client:
    """Return a client that verifies certificates, follows no redirect, and asks for uncompressed responses.

    A redirect could send a password elsewhere, and size limits and checksums must apply to the bytes as they arrive.
    `timeout` is the number of seconds of silence after which a request fails. `options` go to `httpx2.Client`.
    """
    return httpx2.Client(
        headers={"User-Agent": f"jobspiders/{__version__}", "Accept-Encoding": "identity", **(headers or {})},
        timeout=httpx2.Timeout(timeout, connect=CONNECT_TIMEOUT),
        verify=tls.client_context(),
        follow_redirects=False,
        **options,
    )
