from jobspiders.crawl.selection import Selection
from jobspiders.spiders.base.spider import CycleSpider


class AllSpider(CycleSpider):
    """Hands each board to its source's spider. Scrapy's host limits belong to one crawler, so there is only this one.

    `-a sources=lever,ashby` narrows it.
    """

    name = "all"
    sources = ""
    selection: Selection | None = None

    def choose(self) -> Selection:
        return self.selection or Selection.of(tuple(filter(None, self.sources.split(","))))
