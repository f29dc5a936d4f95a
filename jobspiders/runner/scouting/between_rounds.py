"""Scouting for a cluster, on the coordinator's machine and while the nodes are idle.

It runs in a process of its own, since Twisted allows one crawl in a process. The boards that it finds are due at once,
so the nodes read them in the next round.
"""

import subprocess
import sys
from collections.abc import AsyncIterator
from pathlib import Path

from scrapy import Request

from jobspiders.home import Home
from jobspiders.runner.run import run_spider
from jobspiders.runner.scouting.scout import Scout
from jobspiders.spiders.base.spider import BaseSpider


class LookOnlySpider(BaseSpider):
    """Looks at the directory's boards, and reads no watched ones."""

    name = "look_only"
    minutes: float

    async def start(self) -> AsyncIterator[Request]:
        await Scout(self.crawler, reads_matches=False).run_once(self.minutes)
        for request in self.tracker.start([]):
            yield request


def scout_between_rounds(home: Home, minutes: float) -> None:
    """Scout for at most `minutes`, if the home has that turned on. The caller holds the run lock."""
    if home.config.scouting.enabled and minutes > 0:
        subprocess.run([sys.executable, "-m", __name__, home.path, str(minutes)], stdin=subprocess.DEVNULL, check=False)


if __name__ == "__main__":
    run_spider(LookOnlySpider, Home(Path(sys.argv[1])), {"ITEM_PIPELINES": {}}, None, minutes=float(sys.argv[2]))
