"""Loads the spiders, pipelines and channels that other packages declare as entry points."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import metadata
from typing import Literal

logger = logging.getLogger(__name__)

Group = Literal["spiders", "pipelines", "channels"]

problems: list[str] = []  # a sentence for each part that this process could not load


def declared(group: Group) -> list[metadata.EntryPoint]:
    """Return the installed entry points of the group `jobspiders.<group>`, by name."""
    return sorted(_installed().select(group=f"jobspiders.{group}"), key=lambda entry: entry.name)


@contextmanager
def skipped_if_broken(what: str) -> Iterator[None]:
    """Turn any error in the block into one warning, so that the other parts still load."""
    try:
        yield
    except (Exception, SystemExit) as error:
        problem = f"{what} cannot be loaded, and is left out. {type(error).__name__}: {error}"
        if problem not in problems:
            problems.append(problem)
            logger.warning("%s", problem)
            logger.debug("The traceback of %s:", what, exc_info=True)


@cache
def _installed() -> metadata.EntryPoints:
    # On Python 3.11, only `select` gives a flat list.
    found = metadata.entry_points()
    return metadata.EntryPoints(
        entry for group in found.groups if group.startswith("jobspiders.") for entry in found.select(group=group)
    )
