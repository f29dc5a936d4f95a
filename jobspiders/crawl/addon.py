"""The base class of the objects that a crawl's components share."""

from typing import Self

from scrapy.crawler import Crawler


class Addon:
    """An object of which each crawler has one. It is listed in `ADDONS`, which Scrapy builds before all else."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @classmethod
    def of(cls, crawler: Crawler) -> Self:
        """Return the instance that this crawler has built."""
        addon = crawler.get_addon(cls)
        assert addon is not None, f"ADDONS does not list {cls.__name__}, or lists it too late"
        return addon
