"""Feed exports, as in `scrapy crawl lever -O jobs.jsonl`."""

from collections.abc import Iterator
from typing import Any

from scrapy.exporters import CsvItemExporter

from jobspiders.crawl.context import Context
from jobspiders.exports import fields
from jobspiders.fetch.scrapy_internals import ExportOnClose
from jobspiders.formatting import spreadsheet_cell
from jobspiders.store import postings


class PostingFeedExporter(ExportOnClose):
    """Flattens each listing into its board's listed postings, from the store: a 304 brings none of them."""

    def final_items(self) -> Iterator[Any]:
        """Yield the postings at the end of the crawl, when they have their description and score."""
        context = Context.of(self.crawler)
        with context.home.store.read() as db:
            for records in postings.listed_on(db, context.reports):
                yield from fields.as_json(db, records, text=True)


class SpreadsheetExporter(CsvItemExporter):
    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        return spreadsheet_cell(value)
