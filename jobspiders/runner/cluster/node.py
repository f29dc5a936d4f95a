"""The crawl on a cluster's node. It reads the boards of one job and their descriptions, and scores nothing."""

import os
from collections.abc import AsyncIterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import msgspec
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from jobspiders.config.cluster import URL_VARIABLE
from jobspiders.crawl.report import BoardReport
from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.signals import listing_stored
from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.errors import InputError, JobspidersError, StoreError
from jobspiders.home import Home
from jobspiders.items import Board, Listing
from jobspiders.pipelines import EnrichmentPipeline, ListingPipeline, PrefilterPipeline
from jobspiders.runner.cluster.node_config import NodeConfig, package_files, package_hash
from jobspiders.spiders.all import AllSpider
from jobspiders.store import Store, boards, node_jobs
from jobspiders.store.locks import Locks

WRONG_CODE_MESSAGE = (
    "it ran a jobspiders that is installed there, and not the egg. Uninstall that: pip uninstall jobspiders"
)


class NodeSpider(AllSpider):
    """Reads the boards that one job was given. `jobspiders cluster` schedules it, with `-a job_id=ID`."""

    name = "node"
    job_id = ""
    job: "NodeJob"

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        try:
            spider.job = NodeJob(spider.job_id, crawler)
        except JobspidersError as error:
            spider.logger.error("%s", error)
            raise SystemExit(1) from None
        spider.home = spider.job.home
        return spider

    async def start(self) -> AsyncIterator[Request]:
        for request in self.tracker.start(self.job.start()):
            yield request


class NodeJob:
    """One job on a node. Its lock in the store tells the coordinator that it is alive, even if Scrapyd has died."""

    def __init__(self, job_id: str, crawler: Crawler) -> None:
        self.id, self.crawler = job_id, crawler
        if not (url := os.environ.get(URL_VARIABLE)):
            raise InputError(f"This node does not know the database. Start Scrapyd with {URL_VARIABLE} set.")
        with ExitStack() as held:
            folder = Path(held.enter_context(TemporaryDirectory(prefix="jobspiders-")))
            store = held.enter_context(closing(Store(Home(folder).store_path, url)))
            held.enter_context(closing(Locks(store))).take(lock_name(job_id))
            self.config = self._begin(store)
            self.home = self.config.make_home(folder, store)
            self._held = held.pop_all()
        settings = crawler.settings
        settings["ITEM_PIPELINES"].clear()
        settings["ITEM_PIPELINES"].update({PrefilterPipeline: 1, NodeStorePipeline: 2, EnrichmentPipeline: 3}, "spider")
        settings["EXTENSIONS"].set("jobspiders.crawl.background_grouping.BackgroundGrouping", None, "spider")
        settings.set("LOG_LEVEL", "WARNING", "spider")  # libraries' own INFO lines hold settings and URLs

    def start(self) -> list[Board]:
        """Return the boards to read, and arrange for the job's result to be stored when the crawl ends."""
        cleanup = CrawlResources.of(self.crawler).cleanup
        cleanup.enter_context(self._held)
        cleanup.callback(self._end)
        with self.home.store.read() as db:
            found = boards.by_ids(db, self.config.board_ids)
        return [found[board_id] for board_id in self.config.board_ids]

    def _begin(self, store: Store) -> NodeConfig:
        """Mark the job as running and return its config. Raise InputError if it was withdrawn or runs other code."""
        with store.write() as db:
            config = node_jobs.begin(db, self.id)
            if config and config.get("code_hash") == package_hash(package_files()):
                return msgspec.convert(config, NodeConfig)
            if config:
                node_jobs.end(db, self.id, "failed", [WRONG_CODE_MESSAGE])
        unknown = f"The job {self.id} is not waiting in {store.name}: it was withdrawn, or is in another."
        raise InputError(f"This job stopped: {WRONG_CODE_MESSAGE}" if config else unknown)

    def _end(self) -> None:
        """Store the job's reports and final state."""
        reason = self.crawler.stats.get_value("finish_reason")
        # Without the store, the coordinator treats this job as dead, which has the same effect.
        with suppress(StoreError), self.home.store.write() as db:
            if StopSwitch.of(self.crawler).offline:
                node_jobs.forget_reports(db, self.id)
                node_jobs.end(db, self.id, "failed", ["it could reach none of its boards' hosts"])
            elif node_jobs.exists(db, self.id):
                node_jobs.report(db, self.id, Reporter.of(self.crawler).reports)
                if reason == "finished":
                    node_jobs.end(db, self.id, "done", Reporter.of(self.crawler).warnings)
                else:
                    node_jobs.end(db, self.id, "failed", [f"its job was stopped ({reason})"])


class NodeStorePipeline(ListingPipeline):
    """Dedupes, closes and stores in one transaction, since another node may be storing the same posting."""

    async def process_listing(self, listing: Listing) -> None:
        job_id = getattr(self.crawler.spider, "job_id", "")
        with self.store.write() as db:
            if not node_jobs.exists(db, job_id):
                StopSwitch.of(self.crawler).stop("withdrawn")
                raise DropItem("its board has been handed to another node")
            self.intake.dedupe(db, listing)
            self.intake.count_misses(db, listing)
            self.intake.commit(db, listing)
            if not listing.has_more:
                node_jobs.report(db, job_id, {listing.board.id: BoardReport.of(listing)})
        self.crawler.signals.send_catch_log(listing_stored, listing=listing)


def lock_name(job_id: str) -> str:
    """Return the name of the lock that a job holds while it runs."""
    return f"job {job_id}"
