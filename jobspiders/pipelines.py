"""The item pipelines, which take a board's `Listing` from the spider to stored and scored postings.

Each one receives a listing, does its step, and returns it. The first three only read the store, and put their results
in `listing.changes`. `StorePipeline` then writes those in one transaction.

A pipeline of your own can go between any two. It can edit or remove postings in:

- `listing.postings`, before the prefilter: all rows. A stored posting that is removed here counts as missing.
- `listing.changes.changed`, before dedupe: the new and changed rows, with their facts and filter results.
- `listing.changes.added`, before the store: the postings that are new.

`DropItem` discards the whole listing, and the board is reported as not run.
"""

import asyncio
from typing import Any, Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from jobspiders.crawl.background_scoring import BackgroundScorer
from jobspiders.crawl.enrichment import Enricher
from jobspiders.crawl.fact_workers import FactWorkers
from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.signals import listing_stored
from jobspiders.crawl.tracker import BoardTracker
from jobspiders.items import Listing
from jobspiders.rules.posting_facts import extract_into
from jobspiders.store.statements import chunks

TITLES_CHUNK_SIZE, PREFILTER_CHUNK_SIZE = 100, 8
MANY_BOARDS = 20
COMMIT_DELAY = 2.0  # seconds


class ListingPipeline:
    """The base of a pipeline that works on listings. A subclass implements `process_listing`."""

    def __init__(self, crawler: Crawler) -> None:
        resources = CrawlResources.of(crawler)
        self.crawler, self.store, self.intake = crawler, resources.home.store, resources.intake

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_item(self, item: Any) -> Listing:
        listing = item if isinstance(item, Listing) else _as_listing(item)
        await self.process_listing(listing)
        return listing

    async def process_listing(self, listing: Listing) -> None:
        raise NotImplementedError


class PrefilterPipeline(ListingPipeline):
    """Finds the new and changed rows, extracts their facts, and marks those that the profile rejects. It drops none.

    The facts of a row that is rejected by its title are left for later, unless a pipeline of the user's may read them.
    """

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        home, pipelines = CrawlResources.of(crawler).home, crawler.settings.getdict("ITEM_PIPELINES")
        self.workers = FactWorkers(home.skills_path) if home.config.public_index else None
        names = (each if isinstance(each, str) else each.__module__ for each in pipelines)
        self.defers_facts = all(name.startswith("jobspiders.") for name in names)

    def close_spider(self) -> None:
        if self.workers:
            self.workers.close()

    async def process_listing(self, listing: Listing) -> None:
        if listing.read_id in BoardTracker.of(self.crawler).failed_reads:
            # Storing the last batch would save the cache validator, and the lost rows would not be read again.
            raise DropItem("an earlier batch of this read was not stored", log_level="INFO")
        self.intake.find_changes(listing)
        wanted = []
        for records in chunks(listing.changes.changed, TITLES_CHUNK_SIZE):
            wanted += self.intake.prefilter.filter_titles(records) if self.defers_facts else records
            await asyncio.sleep(0)  # lets the engine send other hosts' requests
        if self.workers:
            await self.workers.extract_into(wanted)
        for records in chunks(wanted, PREFILTER_CHUNK_SIZE):
            extract_into([record for record in records if record.facts_pending], self.intake.prefilter.lexicon)
            self.intake.apply_prefilter(records)
            await asyncio.sleep(0)


class DedupePipeline(ListingPipeline):
    """Sorts the changed rows into new postings, reposts and revisions of stored postings."""

    async def process_listing(self, listing: Listing) -> None:
        if listing.changes.changed:
            with self.store.read() as db:
                self.intake.dedupe(db, listing)


class ClosurePipeline(ListingPipeline):
    """Counts a miss for each stored posting that the listing lacks, and decides which ones the board has lost."""

    async def process_listing(self, listing: Listing) -> None:
        if listing.changes.absent:
            with self.store.read() as db:
                self.intake.count_misses(db, listing)


class StorePipeline(ListingPipeline):
    """Writes the listing's changes and the board's cache validator in one transaction.

    While many boards are being read, the unchanged ones wait a moment and share a transaction, which costs much less.
    """

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._unchanged = CrawlResources.of(crawler).awaiting_commit
        self._committing: asyncio.Task[None]

    async def process_listing(self, listing: Listing) -> None:
        if listing.outcome == "unchanged" and len(BoardTracker.of(self.crawler).in_progress) >= MANY_BOARDS:
            if not self._unchanged:
                self._committing = asyncio.create_task(self._commit_unchanged())
            self._unchanged.append(listing)
            await self._committing
        else:
            self._commit([listing])
        self.crawler.signals.send_catch_log(listing_stored, listing=listing)

    async def _commit_unchanged(self) -> None:
        await asyncio.sleep(COMMIT_DELAY)
        listings = self._unchanged.copy()
        self._unchanged.clear()
        self._commit(listings)

    def _commit(self, listings: list[Listing]) -> None:
        with self.store.write() as db:
            for listing in listings:
                self.intake.commit(db, listing)


class EnrichmentPipeline(ListingPipeline):
    """Schedules detail requests for the postings that pass the filters and have no description yet."""

    def open_spider(self) -> None:
        self.enricher = Enricher(self.crawler)
        self.crawler.signals.connect(self._spider_idle, signals.spider_idle)

    def _spider_idle(self) -> None:
        self.enricher.schedule_remaining()

    async def process_listing(self, listing: Listing) -> None:
        self.enricher.schedule_for(listing)

    def close_spider(self) -> None:
        self.enricher.close()


class ScoringPipeline(ListingPipeline):
    """Has the postings that pass the filters scored in the background, by the criteria and by Claude."""

    def open_spider(self) -> None:
        self.scorer = BackgroundScorer(self.crawler)

    async def process_listing(self, listing: Listing) -> None:
        if listing.changes.added or listing.changes.revised:
            self.scorer.schedule()

    async def close_spider(self) -> None:
        await self.scorer.score_pending()


def _as_listing(item: Any) -> Listing:
    """Convert an item of another type with a listing's fields, such as a dict that a user's pipeline returned."""
    from itemadapter import ItemAdapter  # slow to import

    fields = dict(ItemAdapter(item))
    changes = fields.pop("changes", None)
    listing = Listing(**fields)
    listing.changes = changes or listing.changes
    return listing
