"""What the downloader components need from the crawl that they run in."""

from scrapy.crawler import Crawler

from jobspiders.fetch.hosts import Hosts, SourceLookup
from jobspiders.home import Home
from jobspiders.items import Listing


class FetchState:
    """Holds the home and the state of each host, for one crawler.

    The crawl lists a subclass in `ADDONS`, which chooses the home and passes in the sources. It is an add-on because
    Scrapy builds those before every other component.
    """

    def __init__(self, home: Home, sources: SourceLookup) -> None:
        self.home = home
        self.hosts = Hosts(sources, home.store)
        self.awaiting_commit: list[Listing] = []  # those of unchanged boards, which are about to share a transaction

    @staticmethod
    def from_addons(crawler: Crawler) -> "FetchState":
        """Return the instance that this crawler has built."""
        state = crawler.get_addon(FetchState)
        assert state is not None, "ADDONS lists no subclass of FetchState"
        return state
