"""Saves a crawl's requests and responses in a folder, without anything about the user, for a bug report."""

import mimetypes
import re
from pathlib import Path
from typing import Self

import msgspec
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response

from jobspiders.fetch.scheduler import host_of
from jobspiders.fetch.state import FetchState
from jobspiders.patterns import lazy_compile

EXCHANGES_FILE = "exchanges.jsonl"
# Other headers may tell where the user is, as a CDN's request id or a proxy's Via does.
KEPT_HEADERS = ("Content-Type", "Location", "Link", "ETag", "Last-Modified", "Retry-After", "Server", "cf-mitigated")
# Block pages show the visitor's IP address, and postings give recruiters' mail addresses.
_PERSONAL = lazy_compile(
    rb"(?P<escape>\\u[0-9a-fA-F]{4}|\\[a-z\\])"  # skipped, so that JSON stays valid
    rb"|(?P<mail>[\w.+-]{1,64}+(?:@|%40)(?:[a-zA-Z][\w-]{0,62}\.){1,5}[a-zA-Z]{2,24})"
    rb"|(?P<ipv4>(?:\d{1,3}\.){3}\d{1,3}(?!\.?\d))"
    rb"|(?P<ipv6>[23][0-9a-f]{3}(?::[0-9a-f]{0,4}){3,7}(?<!:))"
)
_REPLACEMENTS = {"mail": b"someone@example.org", "ipv4": b"192.0.2.1", "ipv6": b"2001:db8::1"}


class Exchange(msgspec.Struct):
    """One request and its response. The request's headers are left out, since they hold the user's contact."""

    method: str
    url: str
    request_body: str
    final_url: str  # after any redirects
    status: int
    headers: dict[str, list[str]]
    body_file: str  # relative to the recording's folder


class Recorder:
    """Writes each response to the folder in `JOBSPIDERS_RECORDING`, as the spider receives it."""

    def __init__(self, folder: Path, contact: str | None) -> None:
        self.folder, self.contact = folder, contact
        self._count = 0

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not (folder := crawler.settings["JOBSPIDERS_RECORDING"]):
            raise NotConfigured
        recorder = cls(Path(folder), FetchState.from_addons(crawler).home.config.crawl.contact)
        crawler.signals.connect(recorder.response_received, signals.response_received)
        return recorder

    def response_received(self, response: Response, request: Request) -> None:
        if "mailbox" in request.meta:
            return
        self._count += 1
        headers = {name: self._header(response, name) for name in KEPT_HEADERS if name in response.headers}
        if cookies := self._header(response, "Set-Cookie"):
            headers["Set-Cookie"] = [f"{cookie.partition('=')[0]}=removed" for cookie in cookies]
        media_type = headers.get("Content-Type", [""])[0].partition(";")[0].strip()
        host = re.sub(r"[^\w.-]", "_", host_of(request))
        name = f"{host}/{self._count:04}{mimetypes.guess_extension(media_type) or '.txt'}"
        (self.folder / host).mkdir(exist_ok=True)
        (self.folder / name).write_bytes(self._anonymous(response.body))
        first_url = request.meta.get("redirect_urls", [request.url])[0]
        url, body, final_url = map(self._text, (first_url.encode(), request.body, response.url.encode()))
        exchange = Exchange(request.method, url, body, final_url, response.status, headers, name)
        with (self.folder / EXCHANGES_FILE).open("ab") as file:
            file.write(msgspec.json.encode(exchange) + b"\n")

    def _header(self, response: Response, name: str) -> list[str]:
        return [self._text(value) for value in response.headers.getlist(name)]

    def _text(self, data: bytes) -> str:
        return self._anonymous(data).decode(errors="replace")

    def _anonymous(self, data: bytes) -> bytes:
        return anonymous(data.replace(self.contact.encode(), b"removed") if self.contact else data)


def anonymous(data: bytes) -> bytes:
    """Return the data with every mail address and IP address replaced by an example."""
    return _PERSONAL.sub(lambda found: _REPLACEMENTS.get(found.lastgroup or "", found[0]), data)
