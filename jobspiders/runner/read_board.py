"""Reads one board into a temporary store, for `api.read_board`. It is a process, as Twisted starts only once."""

import pickle
import sys
from pathlib import Path

from jobspiders.crawl.reporter import Reporter
from jobspiders.errors import JobspidersError
from jobspiders.home import Home
from jobspiders.ingest.watchlist import careers_page
from jobspiders.items import Board, Posting
from jobspiders.runner.run import result_of, run_spider
from jobspiders.settings import ITEM_PIPELINES
from jobspiders.spiders.base.spider import BaseSpider
from jobspiders.store import postings


class OneBoardSpider(BaseSpider):
    """Reads one board or careers page, and keeps its postings when the temporary store is deleted."""

    name = "one_board"
    found: list[Posting]

    def board_from(self, url: str) -> Board | None:
        return super().board_from(url) or careers_page(url)

    def closed(self, reason: str) -> None:
        with self.resources.home.store.read() as db:
            batches = postings.listed_on(db, Reporter.of(self.crawler).reports)
            self.found = [record.posting for batch in batches for record in postings.with_text(db, batch)]


def read(url: str, folder: Path) -> tuple[list[Posting], list[str]]:
    """Return the board's postings, and why any may be missing. The user's config applies, and the profile does not."""
    settings = {"ITEM_PIPELINES": ITEM_PIPELINES}  # the user's own pipelines would take every posting for a new one
    crawler = run_spider(OneBoardSpider, Home(folder, config=Home().config), settings, None, board=url)
    reports = result_of(crawler).boards
    if not reports:
        raise JobspidersError(f"{url} is not the URL of a board or a careers page.")
    assert isinstance(crawler.spider, OneBoardSpider)
    problems = [
        f"{report.url}: {report.outcome} ({report.reason})"
        for report in reports
        if report.outcome not in ("ok", "empty")
    ]
    if problems and not crawler.spider.found:
        raise JobspidersError(f"The board could not be read. {'; '.join(problems)}")
    return sorted(crawler.spider.found, key=_newest_first), problems


def _newest_first(posting: Posting) -> float:
    return -posting.posted_at.timestamp() if posting.posted_at else 0


if __name__ == "__main__":
    result_path = Path(sys.argv[2])
    try:
        result_path.write_bytes(pickle.dumps(read(sys.argv[1], result_path.parent)))
    except JobspidersError as error:
        result_path.write_bytes(pickle.dumps(JobspidersError(str(error))))
