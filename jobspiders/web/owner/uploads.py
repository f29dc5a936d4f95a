"""Hands an uploaded file to the readers, which take a path."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import UploadFile

from jobspiders.admin.setup.cv import MAX_PDF_BYTES
from jobspiders.errors import InputError, message_of
from jobspiders.triage.opportunity import slug
from jobspiders.web.wording import in_site_words

MAX_UPLOAD_BYTES = 2 * MAX_PDF_BYTES  # so that a CV just over its reader's limit gets that reader's message


@contextmanager
def uploaded(upload: UploadFile, name: str) -> Iterator[Path]:
    """Yield a temporary copy of the file. The message of any InputError calls it `name`, and not by that path."""
    with TemporaryDirectory() as folder:
        path = Path(folder, slug(name) or "file")  # a name such as "Saved jobs" says what a spreadsheet's rows are
        with path.open("wb") as file:
            shutil.copyfileobj(upload.file, file)
        try:
            yield path
        except InputError as error:
            raise InputError(in_site_words(message_of(error).replace(str(path), name))) from None
