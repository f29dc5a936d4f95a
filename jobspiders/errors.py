"""The errors that jobspiders raises on purpose. Each message says what happened and what to do."""

from collections.abc import Iterator
from contextlib import contextmanager


class JobspidersError(Exception):
    """Shown to the user as it is, without a traceback."""


class InputError(JobspidersError):
    """A file, setting or argument that the user gave cannot be used."""


class StoreError(JobspidersError):
    """The database cannot be read or written."""


@contextmanager
def needs_extra(name: str) -> Iterator[None]:
    """Around the import of an optional part."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise JobspidersError(
            f"This needs {error.name}. Install it from the jobspiders folder with: pip install '.[{name}]'"
        ) from None
