"""What earlier reads learnt about a careers site. It is stored as the board's cursor, so with the postings."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

import msgspec

from jobspiders.items import Posting, utc_now
from jobspiders.rules.clock import is_in_future
from jobspiders.spiders.registry import catalogue
from jobspiders.store import Store, postings

JOB_PAGE_TTL, OTHER_PAGE_TTL = timedelta(days=7), timedelta(days=1)

LoadPostings = Callable[[list[str]], dict[str, Posting]]


class PageVisit(msgspec.Struct, array_like=True):
    """The result of the last request for one page."""

    at: datetime
    jobs: list[str]  # the URLs of the postings that the page gave
    size: int = 0  # their bytes in memory
    in_doubt: bool = False  # the last response had none of them, but may have been a challenge or maintenance page

    @property
    def stale_at(self) -> datetime:
        if is_in_future(self.at, now := utc_now()):
            return now - JOB_PAGE_TTL
        return self.at + (JOB_PAGE_TTL if self.jobs and not self.in_doubt else OTHER_PAGE_TTL)


class Memory(msgspec.Struct):
    """The pages and sitemaps of a site that earlier reads have seen."""

    visits: dict[str, PageVisit] = {}  # by page key
    sitemaps: list[str] = []  # those that name job pages, and the indexes that lead to them
    passed_over: set[str] = set()  # the other sitemaps
    sitemaps_sought_at: datetime | None = None
    vacant: set[str] = set()  # keys of the boards that it led to, and that were then gone or empty

    @classmethod
    def of(cls, cursor: str | None) -> "Memory":
        return msgspec.json.decode(cursor, type=cls) if cursor else cls()

    def as_cursor(self) -> str:
        return msgspec.json.encode(self).decode()


def stored_postings(store: Store, urls: list[str]) -> dict[str, Posting]:
    """Return the stored postings at these URLs, with their descriptions."""
    ids = {url: catalogue().id_at(url) or "" for url in urls}
    with store.read() as db:
        records = postings.by_ids_or_aliases(db, ids.values())
        postings.with_text(db, list(records.values()))
    return {url: replace(records[each].posting, url=url) for url, each in ids.items() if each in records}
