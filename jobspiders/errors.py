"""The errors that jobspiders raises on purpose. Each message says what happened and what to do."""


class JobspidersError(Exception):
    """Shown to the user as it is, without a traceback."""


class InputError(JobspidersError):
    """A file, setting or argument that the user gave cannot be used."""


class StoreError(JobspidersError):
    """The database cannot be read or written."""
