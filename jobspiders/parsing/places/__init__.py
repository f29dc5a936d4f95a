"""Where a job is, and where it may be done from."""

from jobspiders.parsing.places.countries import countries_in, country_name
from jobspiders.parsing.places.location import Whereabouts, locate
from jobspiders.parsing.places.resolve import resolve_place

__all__ = ["Whereabouts", "countries_in", "country_name", "locate", "resolve_place"]
