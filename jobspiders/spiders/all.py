from jobspiders.spiders.base.spider import BaseSpider
from jobspiders.spiders.selection import Selection


class AllSpider(BaseSpider):
    """Reads the boards of all sources in one crawler, since Scrapy's rate limits are not shared between crawlers.

    `-a sources=lever,ashby` narrows it.
    """

    name = "all"
    sources = ""
    selection: Selection | None = None

    def choose(self) -> Selection:
        return self.selection or Selection.of(tuple(filter(None, self.sources.split(","))))
