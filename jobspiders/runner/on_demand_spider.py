"""A crawl of no boards, which only fetches the texts that are wished for. `on_demand` starts it."""

import sys
import time
from collections.abc import AsyncIterator
from pathlib import Path

from scrapy import Request

from jobspiders.home import Home
from jobspiders.pipelines import EnrichmentPipeline
from jobspiders.runner.run import run_spider
from jobspiders.spiders.base.spider import CycleSpider


class WishedSpider(CycleSpider):
    name = "wished"

    async def start(self) -> AsyncIterator[Request]:
        for request in self.context.begin([]):
            yield request


def main(home: Home) -> None:
    with home.fetching():
        context = run_spider(WishedSpider, home, {"ITEM_PIPELINES": {EnrichmentPipeline: 0}}, None)
        time.sleep(context.hosts.longest_gap)  # the next process knows nothing of this one's requests


if __name__ == "__main__":
    main(Home(Path(sys.argv[1])))
