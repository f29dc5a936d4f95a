"""Words the services' messages for someone who uses only the site."""

import re

from jobspiders.errors import for_site


def in_site_words(message: object) -> str:
    """Return a text or an error in the site's wording, with quotation marks where a terminal has backticks."""
    return re.sub(r"`([^`]*)`", r"“\1”", for_site(message))
