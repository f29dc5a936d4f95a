"""Routes each request to a page, a vendor or the fake Claude API, and logs it."""

import gzip
import hashlib
import re
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Self

from standin.boards import Board
from standin.claude import Claude
from standin.exchange import Answer, Ask, Hit
from standin.faults import with_fault
from standin.proxy import Proxy
from standin.vendors import VENDORS


class Web:
    """The stand-in server, which runs from its creation until its `with` block ends.

    Public attributes may be changed meanwhile.
    """

    def __init__(self, boards: Iterable[Board] = (), latency: float = 0.0) -> None:
        self.boards = boards if isinstance(boards, list) else list(boards)
        self.pages: dict[str, Answer | Callable[[Ask], Answer]] = {}  # By URL; one with no query matches any.
        self.robots: dict[str, str] = {}  # By host.
        self.latency = latency
        self.host_latency: dict[str, float] = {}
        self.hits: list[Hit] = []  # Calls to Claude are in `claude.requests` instead.
        self.claude = Claude()
        self._proxy = Proxy(self._respond)
        self._folder = tempfile.TemporaryDirectory(prefix="standin-")
        certificate = str(Path(self._folder.name, "authority.pem"))
        self._proxy.authority.cert_pem.write_to_path(certificate)
        url = self._proxy.url
        self.env = {"https_proxy": url, "http_proxy": url, "no_proxy": "127.0.0.1", "SSL_CERT_FILE": certificate}
        self.claude_env = {"ANTHROPIC_API_KEY": "stand-in-key", "ANTHROPIC_BASE_URL": url}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._proxy.stop()
        self._folder.cleanup()

    def overlaps(self, group: Callable[[Hit], str] = lambda hit: hit.host) -> list[tuple[Hit, Hit]]:
        """Return the pairs of requests that were in flight at once on one host or `group`. Set a latency to see any."""
        pairs = []
        last_to_end: dict[str, Hit] = {}
        for hit in sorted(self.hits, key=lambda hit: hit.start):
            earlier = last_to_end.get(group(hit))
            if earlier and hit.start < earlier.end:
                pairs.append((earlier, hit))
            if not earlier or hit.end > earlier.end:
                last_to_end[group(hit)] = hit
        return pairs

    def _respond(self, request: Ask) -> Answer:
        if request.url.startswith(f"{self._proxy.url}/v1/") or request.host == "api.anthropic.com":
            return self.claude.answer(request)
        start = time.monotonic()
        response = _compressed(request, _validated(request, self._route(request)))
        time.sleep(max(0, start + self.host_latency.get(request.host, self.latency) - time.monotonic()))
        # Logged before it is sent, so that a client which has its response finds it here.
        target = "/" + "".join(request.url.split("/", 3)[3:])
        role = "robots" if request.path == "/robots.txt" else response.role
        hit = Hit(
            request.host,
            request.method,
            target,
            request.headers,
            request.body,
            response.status,
            start,
            time.monotonic(),
            role,
        )
        self.hits.append(hit)
        return response

    def _route(self, request: Ask) -> Answer:
        if page := self.pages.get(request.url) or self.pages.get(request.url.partition("?")[0]):
            return page(request) if callable(page) else page
        host, is_robots = request.host, request.path == "/robots.txt"
        if is_robots and host in self.robots:
            return Answer.text(self.robots[host])
        ats = next((name for name, vendor in VENDORS.items() if re.fullmatch(vendor.hosts, host)), None)
        if ats is None:
            return Answer.text("Not Found", 404)
        vendor, boards = VENDORS[ats], [board for board in self.boards if board.ats == ats]
        if is_robots:
            return vendor.robots(host, boards)
        board = vendor.find(request, boards)
        return (
            with_fault(board, vendor.answer(board, request), vendor.not_found)
            if board
            else vendor.unknown(request, boards)
        )


def _validated(request: Ask, response: Answer) -> Answer:
    if not response.etag:
        return response
    etag = f'W/"{hashlib.sha256(response.content).hexdigest()[:32]}"'
    headers = {"ETag": etag, "Cache-Control": "max-age=0, private, must-revalidate"} | response.headers
    if request.headers.get("If-None-Match") == etag:
        return Answer(304, headers=headers, role=response.role)
    return replace(response, headers=headers)


def _compressed(request: Ask, response: Answer) -> Answer:
    if (
        not response.body
        or "Content-Encoding" in response.headers
        or "gzip" not in request.headers.get("Accept-Encoding", "")
    ):
        return response
    return replace(
        response, body=gzip.compress(response.content, 1), headers=response.headers | {"Content-Encoding": "gzip"}
    )
