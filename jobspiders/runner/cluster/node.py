"""A crawl on one of a cluster's nodes: it reads its share of the boards, fetches their texts, and does no more."""

import os
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from jobspiders.config.cluster import URL_VARIABLE
from jobspiders.crawl.context import Context
from jobspiders.crawl.report import BoardReport
from jobspiders.errors import InputError, StoreError
from jobspiders.home import Home
from jobspiders.ingest.listings import Update
from jobspiders.items import Board
from jobspiders.pipelines import EnrichmentPipeline, Pipeline, PrefilterPipeline
from jobspiders.runner.cluster.node_config import Orders, digest_of, package_files
from jobspiders.store import Store, boards, node_jobs
from jobspiders.store.locks import Locks

OTHER_CODE = "it ran a jobspiders that is installed there, and not the egg. Uninstall that: pip uninstall jobspiders"


class Share:
    """Its lock tells the coordinator that this job is alive, whatever has become of the node's Scrapyd."""

    def __init__(self, share_id: str, crawler: Crawler) -> None:
        self.id, self.crawler = share_id, crawler
        if not (url := os.environ.get(URL_VARIABLE)):
            raise InputError(f"This node does not know the database. Start Scrapyd with {URL_VARIABLE} set.")
        with ExitStack() as held:
            self.home = Home(Path(held.enter_context(TemporaryDirectory(prefix="jobspiders-"))))
            self.home.store = held.enter_context(closing(Store(self.home.store_path, url)))
            held.enter_context(closing(Locks(self.home.store))).take(lock_name(share_id))
            self.orders = self._begin()
            self.orders.furnish(self.home)
            self._held = held.pop_all()
        settings = crawler.settings
        settings["ITEM_PIPELINES"].clear()
        settings["ITEM_PIPELINES"].update({PrefilterPipeline: 1, SharedPipeline: 2, EnrichmentPipeline: 3}, "spider")
        settings["EXTENSIONS"].set("jobspiders.crawl.background_grouping.BackgroundGrouping", None, "spider")
        settings.set("LOG_LEVEL", "WARNING", "spider")  # libraries' own INFO lines hold settings and URLs

    def start(self) -> list[Board]:
        cleanup = Context.of(self.crawler).cleanup
        cleanup.enter_context(self._held)
        cleanup.callback(self._end)
        with self.home.store.read() as db:
            found = boards.by_ids(db, self.orders.board_ids)
        return [found[board_id] for board_id in self.orders.board_ids]

    def _begin(self) -> Orders:
        with self.home.store.write() as db:
            orders = node_jobs.begin(db, self.id)
            if orders and orders["code"] == digest_of(package_files()):
                return msgspec.convert(orders, Orders)
            if orders:
                node_jobs.end(db, self.id, "failed", [OTHER_CODE])
        unknown = f"The share {self.id} is not waiting in {self.home.store.name}: it was withdrawn, or is in another."
        raise InputError(f"This job stopped: {OTHER_CODE}" if orders else unknown)

    def _end(self) -> None:
        context, reason = Context.of(self.crawler), self.crawler.stats.get_value("finish_reason")
        # Without the store, the coordinator takes this job for dead, which is as good.
        with suppress(StoreError), self.home.store.write() as db:
            if context.offline:
                node_jobs.forget_reports(db, self.id)
                node_jobs.end(db, self.id, "failed", ["it could reach none of its boards' hosts"])
            elif node_jobs.exists(db, self.id):
                node_jobs.report(db, self.id, context.reports)
                if reason == "finished":
                    node_jobs.end(db, self.id, "done", context.warnings)
                else:
                    node_jobs.end(db, self.id, "failed", [f"its job was stopped ({reason})"])


class SharedPipeline(Pipeline):
    """Dedupe and closure in one transaction, since another node may be storing the same posting from another board."""

    def process_item(self, item: Update) -> Update:
        share_id, intake = getattr(self.crawler.spider, "share", ""), self.context.intake
        with self.context.home.store.write() as db:
            if not node_jobs.exists(db, share_id):
                self.context.stop("withdrawn")
                raise DropItem("its board has been handed to another node")
            intake.close(intake.dedupe(item))
            if not item.listing.goes_on:
                node_jobs.report(db, share_id, {item.board.id: BoardReport.of(item)})
        self.context.finish(item)
        return item


def lock_name(share_id: str) -> str:
    return f"share {share_id}"
