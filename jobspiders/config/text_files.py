"""Reads the text files that users save, in whichever encoding they were saved."""

import shutil
from pathlib import Path
from tempfile import NamedTemporaryFile

from jobspiders.charsets import encoding_of
from jobspiders.errors import InputError

MAX_FILE_BYTES = 1_000_000


def read_text(path: Path) -> str:
    """Return the text of a file that a user saved. A missing file counts as empty, since every key is optional."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path} is larger than 1 MB. Shorten it.")
        data = path.read_bytes()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    encoding = encoding_of(data)
    if encoding is None:
        raise InputError(f"{path} is not a text file. Save it as UTF-8.")
    return "\n".join(data.decode(encoding, "replace").splitlines()) + "\n"


def replace_text(path: Path, text: str) -> None:
    """Write a file in one step, so that a running `watch` never reads half of it. A new file is private."""
    path = path.resolve()  # it may be a link into the user's own folder
    with NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, prefix=f".{path.name}.", delete=False) as file:
        file.write(text)
    if path.exists():
        shutil.copymode(path, file.name)
    Path(file.name).replace(path)
