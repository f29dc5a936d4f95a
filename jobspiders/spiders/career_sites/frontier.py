"""The links of a careers site that one read has met, and which of them to follow next."""

import re
from collections import deque
from collections.abc import Iterable
from sys import getsizeof
from typing import NamedTuple

from jobspiders.parsing.employers import site_name, site_of
from jobspiders.parsing.urls import Address, address
from jobspiders.spiders.base.buffer import Holding
from jobspiders.spiders.career_sites.embedded_boards import ats_board_at
from jobspiders.spiders.career_sites.links import Anchor, Lead, lead_of, page_key
from jobspiders.spiders.career_sites.ownership import resembles

MOST_LINKS = 50_000
_PLACE_ON_PAGE = re.compile(r"#[\w-]*$")  # whereas #/jobs is a route


class Link(NamedTuple):
    url: str
    text: str
    lead: Lead


class Frontier:
    def __init__(self, url: str, held: Holding) -> None:
        self.held = held
        self.start = address(url) or Address("", "", "", "")
        self.seen = {page_key(url)}
        self.is_full = False
        self._queues: dict[Lead, deque[Link]] = {lead: deque() for lead in Lead}

    def __len__(self) -> int:
        return sum(map(len, self._queues.values()))

    def start_at(self, url: str) -> None:
        """Where the first request ended, after any redirects."""
        self.start = address(url) or self.start
        self.seen.add(page_key(url))

    def lead(self, anchor: Anchor, *, may_leave: bool = False) -> Lead | None:
        """`may_leave` admits a list on another domain of the employer's."""
        at = address(anchor.url)
        if at is None or ats_board_at(anchor.url):
            return None
        if site_of(at.host) == site_of(self.start.host):
            return lead_of(anchor, self.start)
        is_sister_site = may_leave and resembles(site_name(at.host), site_name(self.start.host))
        return Lead.LIST if is_sister_site and lead_of(anchor, self.start) is Lead.LIST else None

    def add(self, anchors: Iterable[Anchor], *, may_leave: bool = False, strays: bool = False) -> int:
        """Returns how many links are new and look like jobs, or like lists of them."""
        before = len(self)
        for anchor in anchors:
            key = page_key(anchor.url)
            lead = None if key in self.seen else self.lead(anchor, may_leave=may_leave)
            if lead is None or (lead is Lead.STRAY and not strays):
                continue
            if lead is Lead.LIST and page_key(_PLACE_ON_PAGE.sub("", anchor.url)) in self.seen:
                continue
            if len(self.seen) > MOST_LINKS:
                self.is_full = True
                break
            self.seen.add(key)
            self.held.keep(sum(map(getsizeof, (key, anchor.url, anchor.text))))
            self.push(Link(anchor.url, anchor.text, lead))
        return len(self) - before

    def push(self, link: Link) -> None:
        self._queues[link.lead].append(link)

    def pop(self, leads: Iterable[Lead]) -> Link | None:
        return next((self._queues[lead].popleft() for lead in leads if self._queues[lead]), None)
