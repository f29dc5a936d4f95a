"""The errors that jobspiders raises on purpose. Each message says what happened and what to do."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from shlex import quote


class JobspidersError(Exception):
    """Shown to the user as it is, without a traceback."""


class InputError(JobspidersError):
    """A file, setting or argument that the user gave cannot be used."""


class StoreError(JobspidersError):
    """The database cannot be read or written."""


class DamagedStoreError(StoreError):
    """The database has lost its contents, so waiting and trying again cannot help."""


@contextmanager
def needs_extra(name: str) -> Iterator[None]:
    """Around the import of an optional part."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise JobspidersError(f"This needs {error.name}. Install it with: {install_command(name)}") from None


def install_command(extra: str) -> str:
    """For this very environment, where pip finds jobspiders installed, and fetches only what the extra adds."""
    return f"{quote(sys.executable)} -m pip install 'jobspiders[{extra}]'"
