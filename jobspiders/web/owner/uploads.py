"""Hands an uploaded CV to the readers, which take a path."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import UploadFile

from jobspiders.admin.setup.cv import MAX_PDF_BYTES
from jobspiders.errors import InputError

MAX_UPLOAD_BYTES = 2 * MAX_PDF_BYTES  # so that a file just over the readers' limit gets their message


@contextmanager
def uploaded_cv(upload: UploadFile) -> Iterator[Path]:
    """Yield a temporary copy of the file, and take its path out of the message of any InputError."""
    with TemporaryDirectory() as folder:
        with (path := Path(folder, "cv")).open("wb") as file:
            shutil.copyfileobj(upload.file, file)
        try:
            yield path
        except InputError as error:
            message = str(error).replace(str(path), "Your CV")
            raise InputError(message.replace("Give the titles with --title", "Write a sentence")) from None
