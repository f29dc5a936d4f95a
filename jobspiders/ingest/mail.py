"""Imports job alerts from saved mail, through the same steps as a crawl."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO

from jobspiders.errors import InputError
from jobspiders.formatting import Progress, progress_counter
from jobspiders.home import Home
from jobspiders.ingest.listings import Intake
from jobspiders.ingest.mail_board import SAVED_MAIL
from jobspiders.items import Listing, utc_now
from jobspiders.parsing.alerts.reader import MAX_MAIL_BYTES, read_alert
from jobspiders.patterns import lazy_compile
from jobspiders.rules.alert_batch import AlertBatch
from jobspiders.rules.sources import Sources
from jobspiders.store import boards

# The pattern includes the time of day, because not every program escapes "From " at the start of a body line.
_MBOX = lazy_compile(rb"From \S* +\w{3},? [\w ]{4,14} \d\d:\d\d")
_HEADERS = lazy_compile(rb"(?:[A-Za-z][\w.-]*:.*\n(?:[ \t].*\n)*)*?from:(?:.*\n[ \t]){0,9}.*@", re.I)


@dataclass
class ImportedMail:
    batch: AlertBatch
    new: int
    passed: int


def contains_mail(path: Path) -> bool:
    """Return whether a file or folder contains mail.

    It looks at the content, because mail programs save mailboxes and Maildirs without a file extension.
    """
    return any(_MBOX.match(start) or _HEADERS.match(start) for start in map(_first_bytes, _files(path)))


def import_mail(home: Home, path: Path, sources: Sources, progress: Progress) -> ImportedMail:
    """Store the postings from every job alert in a mail file or a folder of them."""
    advance = progress_counter(progress, "Reading mail")
    batch, now = AlertBatch(), utc_now()
    for file in _files(path):
        for raw in _messages(file):
            batch.add(read_alert(raw, now), file.name)
            advance(1)
    with home.store.write() as db:
        board = boards.stored(db, SAVED_MAIL)
    added = Intake(home, sources).ingest(Listing(board, "ok", postings=list(batch.postings.values()))).added
    return ImportedMail(batch, len(added), sum(record.filtered is None for record in added))


def _files(path: Path) -> Iterator[Path]:
    return (each for each in (sorted(path.rglob("*")) if path.is_dir() else [path]) if each.is_file())


@contextmanager
def _open_at_content(file: Path) -> Iterator[BinaryIO]:
    """Open a file, positioned after any byte order mark and leading whitespace."""
    try:
        with file.open("rb") as stream:
            start = stream.read(2**10)
            stream.seek(len(start) - len(start.removeprefix(codecs.BOM_UTF8).lstrip()))
            yield stream
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None


def _first_bytes(file: Path, size: int = 2**16) -> bytes:
    with _open_at_content(file) as stream:
        return stream.read(size)


def _messages(file: Path) -> Iterator[bytes]:
    """Yield each message in a file. One that is too large is cut off just past the size limit."""
    start = _first_bytes(file)
    if _MBOX.match(start):
        with _open_at_content(file) as stream:
            yield from _split_mbox(stream)
    elif _HEADERS.match(start):
        yield _first_bytes(file, MAX_MAIL_BYTES + 1)


def _split_mbox(mbox: BinaryIO) -> Iterator[bytes]:
    message = bytearray()
    for line in iter(partial(mbox.readline, MAX_MAIL_BYTES), b""):
        if _MBOX.match(line):
            if message:
                yield bytes(message)
            message.clear()
        elif len(message) <= MAX_MAIL_BYTES:
            message += line[1:] if line.startswith(b">From ") else line
    yield bytes(message)
