"""The stand-in's request and response types, and the log entry for one exchange."""

import json
from dataclasses import dataclass, field
from email.message import Message
from typing import Any, Literal
from urllib.parse import parse_qsl, unquote, urlsplit

Role = Literal["list", "later-page", "detail", "robots", "other"]


@dataclass
class Ask:
    """A request that the stand-in received."""

    method: str
    url: str
    headers: Message = field(default_factory=Message)
    body: bytes = b""

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def path(self) -> str:
        """The percent-decoded path, without the query."""
        return unquote(urlsplit(self.url).path)

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.url).query))


@dataclass
class Answer:
    """A response for the stand-in to send."""

    status: int = 200
    body: bytes | str = b""
    content_type: str = "text/html; charset=utf-8"
    headers: dict[str, str] = field(default_factory=dict)
    etag: bool = False  # Send an ETag, and 304 to a request that repeats it.
    dropped: bool = False  # Hang up halfway through the body.
    piece: int = 0  # Send the body this many bytes at a time,
    pause: float = 0  # with this many seconds between.
    role: Role = "other"

    @property
    def content(self) -> bytes:
        return self.body if isinstance(self.body, bytes) else self.body.encode(errors="surrogatepass")

    @classmethod
    def json(cls, value: object, status: int = 200, **options: Any) -> "Answer":
        return cls(status, json.dumps(value), "application/json", **options)

    @classmethod
    def text(cls, text: str, status: int = 200, **options: Any) -> "Answer":
        return cls(status, text, "text/plain; charset=utf-8", **options)

    @classmethod
    def redirect(cls, location: str, status: int = 302) -> "Answer":
        return cls(status, headers={"Location": location})


@dataclass
class Hit:
    """The log entry for one request and its response."""

    host: str
    method: str
    path: str  # As sent, with the query.
    headers: Message  # Looked up in any letter case.
    body: bytes
    status: int
    start: float  # Seconds on the monotonic clock.
    end: float
    role: Role
