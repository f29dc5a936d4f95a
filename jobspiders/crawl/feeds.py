"""Feed exports, as in `scrapy crawl lever -O jobs.jsonl`."""

from collections.abc import Iterator
from typing import Any

from scrapy.exporters import CsvItemExporter

from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.resources import CrawlResources
from jobspiders.fetch.scrapy_internals import ExportOnClose
from jobspiders.formatting import spreadsheet_cell
from jobspiders.store import posting_json, postings


class PostingFeedExporter(ExportOnClose):
    """Exports the listed postings of each board that was read. They come from the store, since a 304 has none."""

    def final_items(self) -> Iterator[Any]:
        """Yield the postings at the end of the crawl, when they have their description and score."""
        with CrawlResources.of(self.crawler).home.store.read() as db:
            for records in postings.listed_on(db, Reporter.of(self.crawler).reports):
                yield from posting_json.as_json(db, records, text=True)


class SpreadsheetExporter(CsvItemExporter):
    """Writes CSV in which a spreadsheet cannot mistake text for a formula."""

    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        return spreadsheet_cell(value)
