"""Runs one crawl in this process, for the `jobspiders` command."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from logging.handlers import RotatingFileHandler

from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings

from jobspiders.crawl.context import Context, progressed
from jobspiders.crawl.report import BoardReport
from jobspiders.crawl.selection import Selection
from jobspiders.home import Home
from jobspiders.items import Listing
from jobspiders.spiders.all import AllSpider


@dataclass
class Cycle:
    boards: list[BoardReport]
    warnings: list[str]
    offline: bool
    interrupted: bool


def crawl(home: Home, selection: Selection, proxy: str | None, progress: Callable[..., None]) -> Cycle:
    """Read the selected boards. Twisted allows this once in a process."""
    process = AsyncCrawlerProcess(_settings(proxy or home.config.crawl.proxy))
    _log_to_file(home)
    crawler = process.create_crawler(AllSpider)
    crawler.signals.connect(progress, progressed)
    crawling = process.crawl(crawler, home=home, selection=selection)
    process.start()
    if crawling.done() and not crawling.cancelled():
        crawling.result()
    context = Context.of(crawler)
    for board in list(context.under_way.values()):
        if context.offline:
            context.intake.take(Listing(board, "not_run", "no network", excused=True))
        context.report_not_run(board, "no network" if context.offline else "the run was stopped")
    interrupted = crawler.stats.get_value("finish_reason") not in ("finished", "offline")
    return Cycle(list(context.reports.values()), context.warnings, context.offline, interrupted)


def _settings(proxy: str | None) -> Settings:
    settings = Settings()
    settings.setmodule("jobspiders.settings", "project")
    settings.setdict({"LOG_INSTALL_ROOT_HANDLER": False, "JOBSPIDERS_PROXY": proxy}, "cmdline")
    return settings


def _log_to_file(home: Home) -> None:
    home.log_path.touch(mode=0o600)
    handler = RotatingFileHandler(home.log_path, maxBytes=2_000_000, backupCount=1, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    # Scrapy's own INFO lines list its settings, the proxy's password among them.
    logging.getLogger("scrapy").setLevel(logging.WARNING)
    handler.addFilter(lambda record: record.levelno >= logging.WARNING or not record.name.startswith("scrapy"))
