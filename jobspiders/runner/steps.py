"""Runs the requests of a command, such as `boards add`, through the normal fetch layer."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

from scrapy import Spider
from scrapy.crawler import Crawler

from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.errors import JobspidersError
from jobspiders.formatting import Progress
from jobspiders.home import Home
from jobspiders.runner.run import run_spider
from jobspiders.spiders.career_sites.steps import Steps, advance

Preparation = Callable[[Crawler], Awaitable[object]]


class StepsSpider(Spider):
    """Makes the requests of a command. It stores no postings, so it needs no lock and may run beside a crawl."""

    name = "steps"
    tasks: Callable[[Crawler], list[Steps[None]]]
    prepare: Preparation | None
    error: Exception | None = None

    async def start(self) -> AsyncIterator[Any]:
        try:
            if self.prepare:
                await self.prepare(self.crawler)
            tasks = self.tasks(self.crawler)
        except Exception as error:
            self.error = error
            return
        for task in tasks:
            for request in advance(self._guarded(task), self.crawler):
                yield request

    def _guarded(self, task: Steps[None]) -> Steps[None]:
        try:
            yield from task
        except Exception as error:
            self.error = error


def run_steps(
    home: Home, tasks: Callable[[Crawler], list[Steps[None]]], progress: Progress, prepare: Preparation | None = None
) -> Crawler:
    """Await `prepare`, run the generators that `tasks` returns to their end, and raise any error of theirs."""
    crawler = run_spider(StepsSpider, home, {"ITEM_PIPELINES": {}}, progress, tasks=tasks, prepare=prepare)
    spider = crawler.spider
    if isinstance(spider, StepsSpider) and spider.error:
        raise spider.error
    if StopSwitch.of(crawler).interrupted:
        raise JobspidersError("Stopped. Run the command again to go on.")
    return crawler
