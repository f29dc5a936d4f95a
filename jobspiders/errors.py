"""The errors that jobspiders raises on purpose. Each message says what happened and what to do."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import SupportsIndex


class Message(str):
    """A text as a terminal shows it, with other words for the site, where files and commands are fields and buttons.

    `+` and `replace` keep both wordings. Formatting it, or storing it, keeps only the terminal's.
    """

    on_site: str

    def __new__(cls, in_terminal: str, on_site: str = "") -> "Message":
        message = super().__new__(cls, in_terminal)
        message.on_site = on_site
        return message

    def __add__(self, other: str) -> "Message":
        return Message(f"{self}{other}", self.on_site + for_site(other))

    def __radd__(self, other: str) -> "Message":
        return Message(f"{other}{self}", other + self.on_site)

    def replace(self, old: str, new: str, count: SupportsIndex = -1, /) -> "Message":
        return Message(super().replace(old, new, count), self.on_site.replace(old, new, count))


def terminal_only(text: str) -> Message:
    """Return a part of a message that the site leaves out."""
    return Message(text)


def for_site(message: object) -> str:
    """Return a text, or an error's message, as the site words it."""
    message = message_of(message) if isinstance(message, Exception) else message
    return message.on_site if isinstance(message, Message) else str(message)


def message_of(error: Exception) -> str:
    """Return an error's message. Unlike `str`, this keeps the site's wording."""
    return error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)


class JobspidersError(Exception):
    """An error whose message is shown to the user, without a traceback."""


class InputError(JobspidersError):
    """A file, setting or argument that the user gave cannot be used."""


class FileMistake(InputError):
    """A mistake in config.toml or profile.md, with its parts apart, so that a form can show it at its field."""

    key: str | None  # with its section, such as "prefilter.near[2]"
    advice: str
    detail: str  # the message without the file's name

    @classmethod
    def at(cls, path: Path, advice: str, *, key: str | None = None, line: int | None = None) -> "FileMistake":
        where = key or (f"line {line}" if line else "")
        detail = f"{where}: {advice}" if where else advice
        on_site = f"{key.partition('.')[2] or key}: {advice}" if key else detail
        mistake = cls(Message(f"{path}{',' if line else ':'} {detail}", on_site))
        mistake.key, mistake.advice, mistake.detail = key, advice, detail
        return mistake


def without_file_name(error: InputError) -> str:
    """Return the message of a mistake for a page that shows the file itself."""
    return error.detail if isinstance(error, FileMistake) else for_site(error)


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
