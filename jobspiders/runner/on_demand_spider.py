"""A crawl that reads no boards, and only fetches the descriptions that `on_demand` has requested."""

import sys
import time
from collections.abc import AsyncIterator
from pathlib import Path

from scrapy import Request

from jobspiders.crawl.resources import CrawlResources
from jobspiders.home import Home
from jobspiders.pipelines import EnrichmentPipeline
from jobspiders.runner.run import run_spider
from jobspiders.spiders.base.spider import BaseSpider


class OnDemandSpider(BaseSpider):
    name = "on_demand"

    async def start(self) -> AsyncIterator[Request]:
        for request in self.tracker.start([]):
            yield request


def main(home: Home) -> None:
    with home.fetch_lock():
        crawler = run_spider(OnDemandSpider, home, {"ITEM_PIPELINES": {EnrichmentPipeline: 0}}, None)
        # The next process does not know when this one's last request was sent.
        time.sleep(CrawlResources.of(crawler).hosts.max_gap)


if __name__ == "__main__":
    main(Home(Path(sys.argv[1])))
