"""Every source's spider, as the table of URL shapes that the lower layers are handed."""

from functools import cache
from typing import TYPE_CHECKING, cast

from jobspiders.config.loader import suggest
from jobspiders.config.remote_boards import RETIRED
from jobspiders.errors import InputError
from jobspiders.rules.sources import Source, Sources

if TYPE_CHECKING:
    from jobspiders.spiders.base.board import BoardSpider


class Catalogue(Sources):
    def __init__(self, spiders: list[type["BoardSpider"]]) -> None:
        super().__init__(cast(list[Source], spiders))  # the classes themselves, which mypy cannot match to a protocol
        self.spiders = {spider.name: spider for spider in spiders}

    def spider_at(self, host: str) -> type["BoardSpider"] | None:
        owner = self.owner(host)
        return self.spiders[owner.name] if owner else None

    def named(self, name: str) -> type["BoardSpider"]:
        if name.lower() in RETIRED:
            raise InputError(f"The source {name} is retired: {RETIRED[name.lower()]}. Leave it out.")
        if name.lower() not in self.spiders:
            raise InputError(f'There is no source named "{name}". {suggest(name, self.spiders)}')
        return self.spiders[name.lower()]


@cache
def catalogue() -> Catalogue:
    """Scrapy and the spiders are slow to import, so that waits for this call."""
    from jobspiders.fetch.scrapy_internals import spider_classes
    from jobspiders.spiders.base.board import BoardSpider  # spiders use the catalogue, and it holds them

    found = spider_classes("jobspiders.spiders")
    return Catalogue([spider for spider in found if issubclass(spider, BoardSpider)])
