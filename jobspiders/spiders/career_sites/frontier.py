"""The queue of links that one read of a careers site has yet to follow."""

from collections import deque
from collections.abc import Iterable
from sys import getsizeof
from typing import NamedTuple

from jobspiders.parsing.employers import site_name, site_of
from jobspiders.parsing.urls import Address, address
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.base.buffer import PostingBuffer
from jobspiders.spiders.career_sites.embedded_boards import ats_board_at
from jobspiders.spiders.career_sites.links import Anchor, LinkKind, link_kind, page_key
from jobspiders.spiders.career_sites.ownership import resembles

MAX_LINKS = 50_000
_PLACE_ON_PAGE = lazy_compile(r"#[\w-]*$")  # whereas #/jobs is a route


class Link(NamedTuple):
    url: str
    text: str
    kind: LinkKind


class Frontier:
    """Queues a site's links by kind, each page once."""

    def __init__(self, url: str, buffer: PostingBuffer) -> None:
        self.buffer = buffer
        self.start = address(url) or Address("", "", "", "")
        self.seen = {page_key(url)}
        self.is_full = False
        self._queues: dict[LinkKind, deque[Link]] = {kind: deque() for kind in LinkKind}

    def __len__(self) -> int:
        return sum(map(len, self._queues.values()))

    def start_at(self, url: str) -> None:
        """Record the URL at which the first request ended, after any redirects."""
        self.start = address(url) or self.start
        self.seen.add(page_key(url))

    def kind(self, anchor: Anchor, *, may_leave: bool = False) -> LinkKind | None:
        """Return the kind of a link, or None to ignore it.

        `may_leave` admits a list on another of the employer's domains.
        """
        at = address(anchor.url)
        if at is None or ats_board_at(anchor.url):
            return None
        if site_of(at.host) == site_of(self.start.host):
            return link_kind(anchor, self.start)
        is_sister_site = may_leave and resembles(site_name(at.host), site_name(self.start.host))
        return LinkKind.LIST if is_sister_site and link_kind(anchor, self.start) is LinkKind.LIST else None

    def add(self, anchors: Iterable[Anchor], *, may_leave: bool = False, allow_outside: bool = False) -> int:
        """Queue the new links that look like postings or lists of them, and return how many there were."""
        before = len(self)
        for anchor in anchors:
            key = page_key(anchor.url)
            kind = None if key in self.seen else self.kind(anchor, may_leave=may_leave)
            if kind is None or (kind is LinkKind.OUTSIDE and not allow_outside):
                continue
            if kind is LinkKind.LIST and page_key(_PLACE_ON_PAGE.sub("", anchor.url)) in self.seen:
                continue
            if len(self.seen) > MAX_LINKS:
                self.is_full = True
                break
            self.seen.add(key)
            self.buffer.retain(sum(map(getsizeof, (key, anchor.url, anchor.text))))
            self.push(Link(anchor.url, anchor.text, kind))
        return len(self) - before

    def push(self, link: Link) -> None:
        self._queues[link.kind].append(link)

    def pop(self, kinds: Iterable[LinkKind]) -> Link | None:
        return next((self._queues[kind].popleft() for kind in kinds if self._queues[kind]), None)
