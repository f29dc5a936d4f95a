"""Follows a finished board to the boards and careers pages that it leads to."""

from typing import Self

from scrapy.crawler import Crawler

from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.signals import board_finished
from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.crawl.tracker import BoardTracker
from jobspiders.errors import StoreError
from jobspiders.items import Board, Kind, Listing, utc_now
from jobspiders.spiders import career_sites
from jobspiders.store import boards


class BoardFollower:
    """An extension that stores the boards which a listing discovers, and reads them in the same crawl."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler, self.resources = crawler, CrawlResources.of(crawler)
        crawler.signals.connect(self._board_finished, board_finished)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def _board_finished(self, listing: Listing | None) -> None:
        try:
            further = self._store_discoveries(listing) if listing else []
        except StoreError as error:
            Reporter.of(self.crawler).store_error = error
            return
        may_follow = self.crawler.settings.getbool("JOBSPIDERS_FOLLOW", True)
        if further and may_follow and not StopSwitch.of(self.crawler).stopping:
            for request in BoardTracker.of(self.crawler).start(further):
                self.crawler.engine.crawl(request)

    def _store_discoveries(self, listing: Listing) -> list[Board]:
        """Update which boards are watched after this listing, and return those that should be read now."""
        home, board = self.resources.home, listing.changes.board
        further = (
            [] if self.resources.uses_temp_store else career_sites.pages_to_revisit(home, utc_now(), among=[board])
        )
        if listing.discovered and (board.discovers or board.kind is Kind.PAGE):
            with home.store.write() as db:
                further += boards.add_discovered(db, listing.discovered)
        if board.kind is Kind.PAGE:
            career_sites.settle_page(home, listing)
        return further
