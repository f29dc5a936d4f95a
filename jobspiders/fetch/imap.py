"""Reads new alerts from the user's own mailbox. Nothing in the mailbox is changed."""

import logging
import ssl
import threading
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

import msgspec
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from jobspiders.config import tls
from jobspiders.config.alerts import PASSWORD_VARIABLE, Alerts
from jobspiders.config.loader import suggest
from jobspiders.fetch.hosts import Refused
from jobspiders.items import utc_now
from jobspiders.parsing.alerts.reader import MAX_MAIL_BYTES, Alert, read_alert, sender_of
from jobspiders.rules.alert_batch import AlertBatch
from jobspiders.store.statements import chunks

TIMEOUT, READ_TIMEOUT = 30, 120  # seconds
HEADER_BATCH_SIZE, MAX_RETRIED_MAILS = 200, 20

# At DEBUG it logs the whole conversation.
logging.getLogger("imapclient").setLevel(logging.WARNING)


class Cursor(msgspec.Struct):
    """How far a folder has been read. Its UIDs are valid only while its UIDVALIDITY stays the same."""

    validity: int = 0
    last: int = 0
    unread: list[int] = []  # alerts that gave trouble: they are tried, and reported, until they are too old


@dataclass(repr=False)
class Collected:
    """The alerts from one read of the mailbox, and the cursor for the next read."""

    cursor: Cursor
    batch: AlertBatch = field(default_factory=AlertBatch)
    is_complete: bool = False


def collect(config: Alerts, saved: str | None, stop: threading.Event) -> Collected:
    """Read the alerts that arrived after the cursor `saved`. If the read breaks off, return those read so far."""
    ends_at = time.monotonic() + READ_TIMEOUT
    with _logged_in(config) as client:
        folder = _open_folder(client, config.folder)
        cursor = msgspec.json.decode(saved, type=Cursor) if saved else Cursor()
        result = Collected(cursor if cursor.validity == folder[b"UIDVALIDITY"] else Cursor(folder[b"UIDVALIDITY"]))
        cursor = result.cursor
        try:
            for uid, alert in _alerts(client, _uids_to_read(client, cursor, config.days)):
                result.batch.add(alert)
                cursor.last = max(cursor.last, uid)
                cursor.unread = [each for each in cursor.unread if each != uid] + [uid] * bool(alert and alert.problem)
                if stop.is_set() or time.monotonic() > ends_at:
                    return result
        except (OSError, IMAPClientError):
            if result.batch.mails:
                return result
            raise
        cursor.last, result.is_complete = max(cursor.last, folder.get(b"UIDNEXT", 1) - 1), True
        return result


@contextmanager
def _logged_in(config: Alerts) -> Iterator[IMAPClient]:
    """Connect and log in. Raise `Refused`, with advice, for a mistake in the settings."""
    if not config.password:
        raise Refused(f"the mailbox's password is missing; set {PASSWORD_VARIABLE}", excused=True)
    trust, client = tls.client_context(), None  # without it, imaplib accepts any certificate
    try:
        client = IMAPClient(
            config.host or "", config.server_port, ssl=config.security == "tls", ssl_context=trust, timeout=TIMEOUT
        )
        if config.security == "starttls":
            client.starttls(trust)
        # LOGIN takes only ASCII.
        log_in = client.plain_login if client.has_capability("AUTH=PLAIN") else client.login
        log_in(config.username or "", config.password)
        yield client
    except ssl.SSLCertVerificationError:
        raise
    except IMAPClientAbortError:
        raise ConnectionAbortedError from None
    except (LoginError, UnicodeEncodeError):
        advice = f"check alerts.username and {PASSWORD_VARIABLE} (Gmail needs an app password)"
        raise Refused(f"the server refused the login; {advice}") from None
    except (ssl.SSLError, IMAPClientError):
        raise Refused(
            "the server does not respond as IMAP over TLS should; check alerts.port and alerts.security"
        ) from None
    finally:
        if client:
            with suppress(OSError, IMAPClientError):
                client.shutdown()


def _open_folder(client: IMAPClient, wanted: str) -> dict[bytes, int]:
    """Select the folder read-only, and return its status."""
    listed = client.list_folders()
    # Servers part nested folders with "/" or ".", and mail programs hide which.
    names = {_normalized(name.replace((mark or b"/").decode(), "/")): name for _, mark, name in listed}
    exact = [name for _, _, name in listed]
    name = wanted if wanted in exact else names.get(_normalized(wanted)) or names.get(_normalized(f"INBOX/{wanted}"))
    try:
        folder: dict[bytes, int] = client.select_folder(name or wanted, readonly=True)
    except IMAPClientAbortError:
        raise
    except IMAPClientError:
        raise Refused(
            f'the mailbox has no folder "{wanted}" that can be read. {suggest(wanted, exact)}'.strip()
        ) from None
    return folder


def _normalized(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip()


def _uids_to_read(client: IMAPClient, cursor: Cursor, days: int) -> list[int]:
    """Return the UIDs of new mail, and of recent alerts that could not be read last time."""
    recent = ["SINCE", (utc_now() - timedelta(days=days)).date()]
    if not cursor.last:
        return sorted(client.search(recent))
    again = ",".join(map(str, cursor.unread[-MAX_RETRIED_MAILS:]))
    cursor.unread = sorted(client.search(["UID", again, *recent])) if again else []
    # "n:*" also gives the newest mail when that is below n.
    return [*cursor.unread, *sorted(uid for uid in client.search(["UID", f"{cursor.last + 1}:*"]) if uid > cursor.last)]


def _alerts(client: IMAPClient, uids: list[int]) -> Iterator[tuple[int, Alert | None]]:
    """Yield each mail's UID and alert. Of mail that is no alert, only the From header is downloaded."""
    for batch in chunks(uids, HEADER_BATCH_SIZE):
        heads = client.fetch(batch, ["BODY.PEEK[HEADER.FIELDS (FROM)]"])
        for uid in batch:
            head = _body(heads.get(uid, {}))
            # One byte past the limit is enough to have a mail refused.
            whole = client.fetch([uid], [f"BODY.PEEK[]<0.{MAX_MAIL_BYTES + 1}>"]) if sender_of(head) else {}
            yield uid, read_alert(_body(whole.get(uid, {})), utc_now())


def _body(fetched: dict[bytes, Any]) -> bytes:
    """Return the fetched section, whose name servers echo differently. It is empty if the mail was deleted."""
    return next((value or b"" for name, value in fetched.items() if name.startswith(b"BODY[")), b"")
