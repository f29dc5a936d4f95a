"""Decides who answers a request, and keeps the log."""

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
    """Serves from the moment it is made until its `with` block ends. Every public attribute may change meanwhile."""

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
        """Pairs of requests that were in flight at once on one host, or in one `group`. Set a latency to see any."""
        pairs = []
        last_to_end: dict[str, Hit] = {}
        for hit in sorted(self.hits, key=lambda hit: hit.start):
            earlier = last_to_end.get(group(hit))
            if earlier and hit.start < earlier.end:
                pairs.append((earlier, hit))
            if not earlier or hit.end > earlier.end:
                last_to_end[group(hit)] = hit
        return pairs

    def _respond(self, ask: Ask) -> Answer:
        if ask.url.startswith(f"{self._proxy.url}/v1/") or ask.host == "api.anthropic.com":
            return self.claude.answer(ask)
        start = time.monotonic()
        answer = _compressed(ask, _validated(ask, self._route(ask)))
        time.sleep(max(0, start + self.host_latency.get(ask.host, self.latency) - time.monotonic()))
        # Logged before it is sent, so that a client which has its answer finds it here.
        target = "/" + "".join(ask.url.split("/", 3)[3:])
        role = "robots" if ask.path == "/robots.txt" else answer.role
        hit = Hit(ask.host, ask.method, target, ask.headers, ask.body, answer.status, start, time.monotonic(), role)
        self.hits.append(hit)
        return answer

    def _route(self, ask: Ask) -> Answer:
        if page := self.pages.get(ask.url) or self.pages.get(ask.url.partition("?")[0]):
            return page(ask) if callable(page) else page
        host, is_robots = ask.host, ask.path == "/robots.txt"
        if is_robots and host in self.robots:
            return Answer.text(self.robots[host])
        ats = next((name for name, vendor in VENDORS.items() if re.fullmatch(vendor.hosts, host)), None)
        if ats is None:
            return Answer.text("Not Found", 404)
        vendor, boards = VENDORS[ats], [board for board in self.boards if board.ats == ats]
        if is_robots:
            return vendor.robots(host, boards)
        board = vendor.find(ask, boards)
        return with_fault(board, vendor.answer(board, ask), vendor.not_found) if board else vendor.unknown(ask, boards)


def _validated(ask: Ask, answer: Answer) -> Answer:
    if not answer.etag:
        return answer
    etag = f'W/"{hashlib.sha256(answer.content).hexdigest()[:32]}"'
    headers = {"ETag": etag, "Cache-Control": "max-age=0, private, must-revalidate"} | answer.headers
    if ask.headers.get("If-None-Match") == etag:
        return Answer(304, headers=headers, role=answer.role)
    return replace(answer, headers=headers)


def _compressed(ask: Ask, answer: Answer) -> Answer:
    if not answer.body or "Content-Encoding" in answer.headers or "gzip" not in ask.headers.get("Accept-Encoding", ""):
        return answer
    return replace(answer, body=gzip.compress(answer.content, 1), headers=answer.headers | {"Content-Encoding": "gzip"})
