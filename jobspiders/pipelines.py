"""The five steps from a board's listing to judged postings. The first three end in one transaction."""

import asyncio
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider, DropItem

from jobspiders.crawl.background_scoring import BackgroundJudge
from jobspiders.crawl.context import Context
from jobspiders.crawl.enrichment import Enricher
from jobspiders.ingest.listings import Update
from jobspiders.items import Listing
from jobspiders.store.statements import chunks

ROWS_AT_ONCE = 8


class Pipeline:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler, self.context = crawler, Context.of(crawler)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)


class PrefilterPipeline(Pipeline):
    """Reads the facts of new and changed rows, and marks those that the profile's gates refuse. It drops none."""

    async def process_item(self, item: Listing) -> Update:
        if item.earlier and self.context.under_way.get(item.board.id) is not item.board:
            raise DropItem("an instalment was not stored, so neither is the board's validator", log_level="INFO")
        update = self.context.intake.compare(item)
        for records in chunks(update.changed, ROWS_AT_ONCE):
            self.context.intake.prefilter(records)
            await asyncio.sleep(0)  # other hosts' requests fall due meanwhile
        return update


class DedupePipeline(Pipeline):
    """Tells new postings from renamed ones and reposts."""

    def process_item(self, item: Update) -> Update:
        return self.context.intake.dedupe(item)


class ClosurePipeline(Pipeline):
    """Counts down the postings that the listing lacks, and commits."""

    def process_item(self, item: Update) -> Update:
        self.context.finish(self.context.intake.close(item))
        return item


class EnrichmentPipeline(Pipeline):
    """Has the text fetched for postings that pass and lack it, and keeps the crawl open until that is done."""

    def open_spider(self) -> None:
        self.enricher = Enricher(self.crawler)
        self.crawler.signals.connect(self._spider_idle, signals.spider_idle)
        self._ending: asyncio.Task[None] | None = None

    def process_item(self, item: Update) -> Update:
        self.enricher.take(item)
        return item

    def close_spider(self) -> None:
        self.enricher.close()

    def _spider_idle(self) -> None:
        if self._ending is None:
            self.enricher.deal_the_rest()
            self._ending = asyncio.create_task(self._end_when_done()) if self.enricher.is_busy else None
        if self._ending:
            raise DontCloseSpider

    async def _end_when_done(self) -> None:
        await self.enricher.wait()
        await self.crawler.engine.close_spider_async(reason="finished")


class ScoringPipeline(Pipeline):
    """Has passing postings judged, by the criteria and by Claude, off the download path."""

    def open_spider(self) -> None:
        self.judge = BackgroundJudge(self.crawler)

    def process_item(self, item: Update) -> Update:
        if item.added or item.revised:
            self.judge.nudge()
        return item

    async def close_spider(self) -> None:
        await self.judge.catch_up()
