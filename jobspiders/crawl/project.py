"""Puts Scrapy's settings together, from ours, the user's settings module and other packages' pipelines."""

import os
from importlib import import_module

from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings, Settings
from scrapy.utils.misc import load_object

from jobspiders.config import plugins

OUR_MODULE, MODULE_VARIABLE = "jobspiders.settings", "SCRAPY_SETTINGS_MODULE"
DEFAULT_PIPELINE_ORDER = 700  # after ours, so that a fault in it costs no posting


def project_settings() -> Settings:
    """Return our settings, or those of the user's module if SCRAPY_SETTINGS_MODULE names one that extends ours.

    A scrapy.cfg is not searched for: what a command does must not depend on the folder that it is started in.
    """
    settings = Settings()
    settings.setmodule(OUR_MODULE, "project")
    if name := os.environ.get(MODULE_VARIABLE):
        with plugins.skipped_if_broken(f"The settings module {name}, which {MODULE_VARIABLE} names,"):
            module = import_module(name)
            if not hasattr(module, "JOBSPIDERS_SOURCES"):
                raise ValueError(f"it must begin with `from {OUR_MODULE} import *`")
            settings.setmodule(module, "project")
            _drop_broken_pipelines(settings["ITEM_PIPELINES"])
    return settings


def _drop_broken_pipelines(pipelines: BaseSettings) -> None:
    for path in list(pipelines):
        order = pipelines.pop(path)
        with plugins.skipped_if_broken(f"The pipeline {path}"):
            load_object(path)
            pipelines[path] = order


def add_components(settings: BaseSettings) -> None:
    """Add our components and other packages' pipelines to the dicts, such as ITEM_PIPELINES, that lack them.

    A settings module therefore lists only its own, and turns one off with None. A dict given with `-s` stays as it is.
    """
    for name, components in vars(import_module(OUR_MODULE)).items():
        is_given = (settings.getpriority(name) or 0) >= SETTINGS_PRIORITIES["cmdline"]
        if name.isupper() and isinstance(components, dict) and not is_given:
            defaults = components | _declared_pipelines() if name == "ITEM_PIPELINES" else components
            # Scrapy applies the project's settings again when the crawl starts, so this needs a higher priority.
            settings.set(name, defaults | settings.getdict(name), "spider")


def _declared_pipelines() -> dict[str, int]:
    pipelines = {}
    for entry in plugins.declared("pipelines"):
        with plugins.skipped_if_broken(f"The pipeline {entry.value}"):
            pipeline = entry.load()
            if not isinstance(pipeline, type):
                raise TypeError("its entry point must name a class, as in package.module:Class")
            pipelines[f"{entry.module}.{entry.attr}"] = int(getattr(pipeline, "order", DEFAULT_PIPELINE_ORDER))
    return pipelines
