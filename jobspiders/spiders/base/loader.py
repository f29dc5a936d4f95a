"""Finds the spiders of jobspiders and of the user's packages. A module that is broken costs only its own spiders."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module

from scrapy import Spider
from scrapy.settings import BaseSettings

from jobspiders.config import plugins
from jobspiders.fetch.scrapy_internals import GivenSpiderLoader, spider_classes
from jobspiders.spiders.base.source_spec import SourceSpec

OUR_PACKAGE = "jobspiders.spiders"


class TolerantSpiderLoader(GivenSpiderLoader):
    """Gives Scrapy's commands the same spiders as `jobspiders run` has."""

    def __init__(self, settings: BaseSettings) -> None:
        super().__init__(find_spiders(settings.getlist("SPIDER_MODULES")))


def find_spiders(modules: list[str]) -> dict[str, type[Spider]]:
    """Return by name our spiders, those of the entry points, and those in `modules`. The last of a name wins."""
    found = list(_spiders_in(OUR_PACKAGE))
    for entry in plugins.declared("spiders"):
        found += (spider for spider in _spiders_in(entry.module) if entry.attr in (None, spider.__name__))
    found += (spider for module in modules if module != OUR_PACKAGE for spider in _spiders_in(module))
    return {spider.name: spider for spider in found}


def _spiders_in(name: str) -> Iterator[type[Spider]]:
    """Yield the spiders that a module defines, or a package and all its modules."""
    with plugins.skipped_if_broken(f"The spider module {name}"):
        module = import_module(name)
        for spider in spider_classes(module):
            with plugins.skipped_if_broken(f"The spider {spider.name} in {name}"):
                if issubclass(spider, SourceSpec) and not name.startswith(OUR_PACKAGE):  # tests check ours
                    spider.check_declarations()
                yield spider
        for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
            yield from _spiders_in(f"{name}.{child.name}")
