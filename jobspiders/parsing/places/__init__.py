"""Read where a job is located, and from where it may be done.

Most commands need only a country's name, so the readers, whose patterns are slow to compile, are imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from jobspiders.parsing.places.countries import countries_in, country_name

_MODULES = {"JobLocation": "location", "locate": "location", "resolve_place": "resolve"}
_MODULES |= dict.fromkeys(("Near", "Radius", "find_near", "parse_radius"), "near")

if TYPE_CHECKING:
    from jobspiders.parsing.places.location import JobLocation, locate
    from jobspiders.parsing.places.near import Near, Radius, find_near, parse_radius
    from jobspiders.parsing.places.resolve import resolve_place
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


__all__ = [
    "JobLocation",
    "Near",
    "Radius",
    "countries_in",
    "country_name",
    "find_near",
    "locate",
    "parse_radius",
    "resolve_place",
]
