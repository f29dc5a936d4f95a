"""Finds the spider of every source. The lower layers receive the result as their `Sources`."""

from functools import cache
from typing import TYPE_CHECKING, cast

from jobspiders.config.loader import suggest
from jobspiders.config.remote_boards import RETIRED
from jobspiders.errors import InputError
from jobspiders.rules.sources import Source, Sources

if TYPE_CHECKING:  # it imports Scrapy, which is slow
    from jobspiders.spiders.base.source_spec import SourceSpec


class Catalogue(Sources):
    """The spider classes, by source name and by host."""

    def __init__(self, spiders: list[type["SourceSpec"]]) -> None:
        super().__init__(cast(list[Source], spiders))  # the classes themselves, which mypy cannot match to a protocol
        self.spiders = {spider.name: spider for spider in spiders}

    def add(self, spider: type["SourceSpec"]) -> None:
        """Include a spider that Scrapy found by itself, as with `scrapy runspider`."""
        if self.spiders.get(spider.name) is not spider:
            Catalogue.__init__(self, list((self.spiders | {spider.name: spider}).values()))

    def spider_at(self, host: str) -> type["SourceSpec"] | None:
        owner = self.owner(host)
        return self.spiders[owner.name] if owner else None

    def named(self, name: str) -> type["SourceSpec"]:
        """Return the spider of the source that the user has named, or raise InputError."""
        if name.lower() in RETIRED:
            raise InputError(f"The source {name} is retired: {RETIRED[name.lower()]}. Leave it out.")
        if name.lower() not in self.spiders:
            raise InputError(f'There is no source named "{name}". {suggest(name, self.spiders)}')
        return self.spiders[name.lower()]


@cache
def catalogue() -> Catalogue:
    """Return the catalogue of our sources and the user's. The first call imports all spiders, which is slow."""
    from jobspiders.crawl.project import project_settings
    from jobspiders.spiders.base.loader import find_spiders
    from jobspiders.spiders.base.source_spec import SourceSpec

    modules = project_settings().getlist("SPIDER_MODULES")
    found = find_spiders([name for name in modules if not name.startswith("jobspiders.")])  # a node's is no source
    return Catalogue([spider for spider in found.values() if issubclass(spider, SourceSpec)])
