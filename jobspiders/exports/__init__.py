"""Writes postings out of the store: to a file, a published snapshot, an offline clone or a data warehouse."""

from jobspiders.errors import InputError
from jobspiders.home import Home


def require_public_index(home: Home) -> None:
    """Refuse to publish a personal home, whose boards and fetched descriptions show what its owner looks for."""
    if not home.config.public_index:
        raise InputError(
            f"{home.path} is a personal home: publishing it would show which employers you watch and what you look "
            "for. To publish jobs, set JOBSPIDERS_HOME to a new folder and run `jobspiders init --index`, which "
            "writes `public_index = true` in its config.toml."
        )
