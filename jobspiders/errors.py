"""The errors that jobspiders raises on purpose. Each message says what happened and what to do."""

from collections.abc import Iterator
from contextlib import contextmanager


class JobspidersError(Exception):
    """An error whose message is shown to the user, without a traceback."""


class InputError(JobspidersError):
    """A file, setting or argument that the user gave cannot be used."""


class StoreError(JobspidersError):
    """The database cannot be read or written."""


class DamagedStoreError(StoreError):
    """The database has lost its contents, so waiting and trying again cannot help."""


@contextmanager
def needs_extra(name: str) -> Iterator[None]:
    """Turn a failed import in the block into an error that says how to install the extra `name`."""
    try:
        yield
    except ModuleNotFoundError as error:
        from jobspiders.extras import install_command  # slow, and every command imports this module

        raise JobspidersError(f"This needs {error.name}. Install it with: {install_command(name)}") from None
