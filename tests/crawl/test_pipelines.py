"""A user's own pipeline between ours, and listings that are not stored."""

import asyncio
from dataclasses import replace

import pytest
from itemadapter import ItemAdapter
from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem
from scrapy.pipelines import ItemPipelineManager
from scrapy.settings import Settings
from scrapy.statscollectors import MemoryStatsCollector
from sqlalchemy import event
from twisted.python.failure import Failure

from jobspiders import pipelines
from jobspiders import settings as project
from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.tracker import BoardTracker
from jobspiders.errors import StoreError
from jobspiders.items import Listing
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards
from tests.ingest.conftest import desk  # noqa: F401


class AddDepartment:
    def process_item(self, item):
        adapter = ItemAdapter(item)
        for record in adapter["changes"].changed:
            record.posting.department = "Edited"
        return dict(adapter)


class DropCooks:
    def process_item(self, item):
        changes = ItemAdapter(item)["changes"]
        for rows in (item.postings, changes.changed, changes.added):
            rows[:] = [row for row in rows if getattr(row, "posting", row).title != "Cook"]
        return item


class DropListing:
    def process_item(self, item):
        raise DropItem("not wanted")


class FailBatches:
    def process_item(self, item):
        if item.has_more:
            raise StoreError("The disk is full.")
        return item


def crawler_for(home, own_pipelines):
    """Return a crawler with our pipelines up to the store, and a user's among them."""
    ours = {name: place for name, place in project.ITEM_PIPELINES.items() if place <= 400}
    addons = {name: place for name, place in project.ADDONS.items() if ".crawl." in name}
    settings = {"ITEM_PIPELINES": ours | own_pipelines, "ADDONS": addons, "TWISTED_REACTOR_ENABLED": False}
    crawler = Crawler(Spider, Settings(settings | {"JOBSPIDERS_SOURCES": project.JOBSPIDERS_SOURCES}))
    crawler.spider, crawler.stats = Spider("test", home=home), MemoryStatsCollector(crawler)
    crawler.addons.load_settings(crawler.settings)
    return crawler


@pytest.fixture
def crawl(desk):  # noqa: F811
    """Return a function that passes listings through the pipelines up to the store, with a user's among them."""

    async def process(crawler, listings):
        manager = ItemPipelineManager.from_crawler(crawler)
        for listing in listings:
            BoardTracker.of(crawler).start([listing.board])
            try:
                await manager.process_item_async(listing)
            except DropItem as error:
                crawler.signals.send_catch_log(signals.item_dropped, item=listing, exception=error)
            except StoreError:
                crawler.signals.send_catch_log(signals.item_error, item=listing, failure=Failure())

    def crawl(pipeline, order, *listings):
        crawler = crawler_for(desk.home, {pipeline: order})
        asyncio.run(process(crawler, listings))
        return Reporter.of(crawler).reports[desk.board().id]

    desk.board()
    desk.home.config_path.touch()
    return crawl


def test_a_pipeline_can_edit_postings_without_making_them_look_changed(desk, crawl):  # noqa: F811
    reports = [crawl(AddDepartment, 150, Listing(desk.board(), "ok", postings=[desk.job(1)])) for _ in range(2)]
    assert desk.records()["1"].posting.department == "Edited"
    assert [(report.new, report.changed) for report in reports] == [(1, 0), (0, 0)]


@pytest.mark.parametrize("order", [50, 150, 250, 350])
def test_a_pipeline_can_drop_postings_anywhere_before_the_store(desk, crawl, order):  # noqa: F811
    report = crawl(DropCooks, order, Listing(desk.board(), "ok", postings=[desk.job(1), desk.job(2, "Cook")]))
    assert (list(desk.records()), report.new) == (["1"], 1)
    assert [record.posting.title for record in desk.read(desk.job(1), desk.job(2, "Cook")).added] == ["Cook"]


@pytest.mark.parametrize(("order", "outcome", "stored"), [(350, "not_run", []), (450, "ok", ["1"])])
def test_a_dropped_listing_still_finishes_its_board(desk, crawl, order, outcome, stored):  # noqa: F811
    report = crawl(DropListing, order, Listing(desk.board(), "ok", postings=[desk.job(1)]))
    assert (report.outcome, list(desk.records())) == (outcome, stored)


def test_a_read_that_lost_a_batch_stores_no_more_but_the_next_read_does(desk, crawl):  # noqa: F811
    batch = Listing(desk.board(), "partial", postings=[desk.job(1)], has_more=True)
    last = replace(batch, outcome="ok", postings=[desk.job(2)], has_more=False, earlier=["1"])
    report = crawl(FailBatches, 350, batch, last)
    assert (report.reason, desk.records()) == ("read, but not stored: The disk is full.", {})
    report = crawl(FailBatches, 350, batch, Listing(desk.board(), "ok", postings=[desk.job(3)]), last)
    assert (report.outcome, list(desk.records())) == ("ok", ["3"])


@pytest.fixture
def read_unchanged(desk, monkeypatch):  # noqa: F811
    """Return a function that passes many unchanged listings through the pipelines at once, and returns the results."""
    monkeypatch.setattr(pipelines, "COMMIT_DELAY", 0)
    desk.home.config_path.touch()
    many = [desk.board(catalogue().board_at(f"https://jobs.lever.co/b{n}")) for n in range(pipelines.MANY_BOARDS)]

    async def process():
        crawler = crawler_for(desk.home, {})
        manager = ItemPipelineManager.from_crawler(crawler)
        BoardTracker.of(crawler).start(many)
        listings = (Listing(board, "unchanged", read_at=desk.now) for board in many)
        results = await asyncio.gather(*map(manager.process_item_async, listings), return_exceptions=True)
        return results, Reporter.of(crawler).reports

    return lambda: asyncio.run(process())


def test_many_unchanged_boards_share_a_transaction(desk, read_unchanged):  # noqa: F811
    commits = []
    event.listen(desk.home.store.engine, "commit", commits.append)
    _, reports = read_unchanged()
    with desk.home.store.read() as db:
        read_at = [board.read_at for board in boards.by_ids(db, reports).values()]
    assert (len(commits), read_at) == (1, [desk.now] * pipelines.MANY_BOARDS)


def test_no_board_counts_as_read_if_their_shared_transaction_fails(desk, read_unchanged):  # noqa: F811
    @event.listens_for(desk.home.store.engine, "commit")
    def fail(_):
        raise StoreError("The disk is full.")

    results, reports = read_unchanged()
    assert ({type(each) for each in results}, reports) == ({StoreError}, {})
