"""Read where a job is located, and from where it may be done."""

from jobspiders.parsing.places.countries import countries_in, country_name
from jobspiders.parsing.places.location import JobLocation, locate
from jobspiders.parsing.places.near import Near, Radius, find_near, parse_radius
from jobspiders.parsing.places.resolve import resolve_place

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
