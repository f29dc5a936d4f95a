"""Loads what most crawls need, in the server that `forking` forks them from.

Nothing here may install Twisted's reactor, start a thread, or keep a value from the environment.
"""

import gc
import sys
from importlib import import_module

from scrapy.settings import Settings

from jobspiders.parsing.places import gazetteer
from jobspiders.spiders.registry import catalogue

gc.disable()
for _name in (
    "jobspiders.cli.commands.run",
    "jobspiders.runner.run",
    "jobspiders.runner.cluster.node",
    "jobspiders.scoring.fit",
    "scrapy.cmdline",
    "tests.forking",
):
    import_module(_name)
catalogue()

_settings = Settings()
_settings.setmodule("jobspiders.settings")
for _group in ("ADDONS", "DOWNLOADER_MIDDLEWARES", "EXTENSIONS", "SPIDER_MIDDLEWARES"):
    for _path, _order in _settings.getwithbase(_group).items():
        if _order is not None:
            import_module(_path.rpartition(".")[0])
for _path in filter(None, _settings.getwithbase("DOWNLOAD_HANDLERS").values()):
    import_module(_path.rpartition(".")[0])

gazetteer.by_name("denver")
gazetteer.by_code("CO")
assert "twisted.internet.reactor" not in sys.modules
gc.freeze()
gc.enable()
