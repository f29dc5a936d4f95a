"""Records what a channel has accepted, first in a file and then in the store.

The store can be locked or unreachable just when a message has gone out. The file keeps it from going out again.
The disk can be full then too, so room for the file is reserved beforehand.
"""

from contextlib import suppress
from datetime import datetime

import msgspec

from jobspiders.errors import StoreError
from jobspiders.home import Home
from jobspiders.store import digests
from jobspiders.store.digests import DeferredMail, Incident

RESERVED_BYTES = 2**19  # enough for the ids of the largest digest


class Receipt(msgspec.Struct):
    """What one message that a channel accepted contained."""

    channel: str
    at: datetime
    ids: set[str] = set()
    incidents: list[Incident] = []
    refused: set[str] = set()  # the postings that the message only names, since they were refused
    deferred: list[DeferredMail] = []  # its copies for the recipients that the server deferred
    settled: DeferredMail | None = None  # a copy that needs no more retries
    ends_digest: bool = False


class Receipts:
    """The receipts that are not in the store yet. Only the holder of the digest lock may call `add` and `recover`."""

    def __init__(self, home: Home) -> None:
        self._store, self._path = home.store, home.path / "sent-receipts.json"
        self._reserve = home.path / ".receipts-reserve"
        self._unsaved: list[Receipt] = []
        self.error: StoreError | None = None  # why the store lacks some receipts

    def are_waiting(self) -> bool:
        """Return whether the file has receipts that the store may lack."""
        return self._path.exists()

    def recover(self) -> None:
        """Move into the store the receipts that an earlier process left in the file, and reserve room."""
        if self.are_waiting():
            with suppress(msgspec.DecodeError):  # a power cut can leave the file empty
                self._unsaved = msgspec.json.decode(self._path.read_bytes(), type=list[Receipt])
            self._save()
        with suppress(OSError):
            if not self._reserve.exists() or self._reserve.stat().st_size < RESERVED_BYTES:
                self._reserve.write_bytes(b" " * RESERVED_BYTES)

    def add(self, receipt: Receipt) -> None:
        """Record a receipt. Raise StoreError only if neither the file nor the store takes it."""
        self._unsaved.append(receipt)
        try:
            self._write(msgspec.json.encode(self._unsaved))
        except OSError:
            self._save()
            return
        if not self.error:
            try:
                self._save()
            except StoreError as error:
                self.error = error

    def _write(self, content: bytes) -> None:
        draft = self._path.with_suffix(".draft")
        try:
            draft.write_bytes(content)
        except OSError:
            # Writing over a file needs no more room, and JSON may end in spaces.
            draft = self._reserve if self._reserve.exists() else self._path
            with draft.open("r+b") as file:
                file.write(content.ljust(draft.stat().st_size))
        draft.replace(self._path)

    def _save(self) -> None:
        with self._store.write() as db:
            for each in self._unsaved:
                digests.accepted(db, each.channel, digests.stored_ids(db, each.ids), each.incidents, each.at)
                digests.refused(db, each.channel, digests.stored_ids(db, each.refused), each.at)
                digests.defer(db, each.deferred)
                if each.settled:
                    digests.remove_deferred(db, each.settled)
                if each.ends_digest:
                    digests.succeeded(db, each.channel, each.at)
        self._unsaved, self.error = [], None
        with suppress(FileNotFoundError):
            if self._reserve.exists():
                self._path.unlink()
            else:  # it was the reserve, and its room must not be given up
                self._path.replace(self._reserve)
