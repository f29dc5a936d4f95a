"""The errors that jobspiders raises on purpose. Each message says what happened and what to do."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from shlex import quote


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
        raise JobspidersError(f"This needs {error.name}. Install it with: {install_command(name)}") from None


def install_command(extra: str) -> str:
    """Return the pip command that installs an optional extra into the running Python environment."""
    return f"{quote(sys.executable)} -m pip install 'jobspiders[{extra}]'"
