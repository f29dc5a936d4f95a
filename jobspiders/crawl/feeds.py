"""Feed exports, as in `scrapy crawl lever -O jobs.jsonl`."""

from typing import Any

from scrapy import Spider
from scrapy.exporters import CsvItemExporter
from scrapy.extensions.feedexport import FeedExporter

from jobspiders.crawl.context import Context
from jobspiders.exports import fields
from jobspiders.formatting import spreadsheet_cell
from jobspiders.store import postings


class PostingFeedExporter(FeedExporter):
    """Flattens each listing into its board's listed postings, from the store: a 304 brings none of them."""

    async def item_scraped(self, item: Any, spider: Spider) -> None:
        """Postings are written at the end, when they have their text and score."""

    async def close_spider(self, spider: Spider) -> None:
        context = Context.of(self.crawler)
        with context.home.store.read() as db:
            for records in postings.listed_on(db, context.reports):
                for posting in fields.as_json(db, records, text=True):
                    await super().item_scraped(posting, spider)
        await super().close_spider(spider)


class SpreadsheetExporter(CsvItemExporter):
    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        return spreadsheet_cell(value)
