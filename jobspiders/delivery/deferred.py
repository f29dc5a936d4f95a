"""Retries mail for the recipients that the server deferred, as greylisting does, and for nobody else."""

from contextlib import closing
from datetime import datetime

from jobspiders.config.delivery import bare_address
from jobspiders.delivery.layout import Postponed, Refused, Undelivered
from jobspiders.delivery.receipts import Receipt, Receipts
from jobspiders.home import Home
from jobspiders.store import digests


def is_recipient(name: str) -> bool:
    """Return whether a name in the table of channels is a recipient's address, which has its own count of failures."""
    return "@" in name


def due(home: Home, now: datetime, *, force: bool) -> list[str]:
    """Return the recipients whose waiting mail is to be tried now."""
    with home.store.read() as db:
        return [
            each for each in digests.deferred_since(db) if force or not digests.channel_status(db, each).is_paused(now)
        ]


def retry(home: Home, recipient: str, now: datetime, receipts: Receipts) -> tuple[int, list[str]]:
    """Send a recipient's waiting mail, oldest first. Return the number of messages sent, and any warnings."""
    from jobspiders.delivery.mail import Mail

    sent, warnings = 0, list[str]()
    if recipient not in map(bare_address, home.config.email.to):
        with home.store.write() as db:
            digests.drop_deferred(db, recipient)
        return sent, warnings
    with closing(Mail(home.config.email)) as mail:
        while not receipts.error:
            with home.store.write() as db:
                if not (waiting := digests.oldest_deferred(db, recipient)):
                    break
                digests.failed(db, recipient, now)  # until it succeeds
            try:
                mail.retry(waiting)
                sent += 1
            except Undelivered as error:
                if isinstance(error, Postponed) or not isinstance(error, Refused):
                    warnings.append(f"The digest to {recipient} failed, and will be tried again. {error}")
                    break
                warnings.append(f"A digest was refused for {recipient}. {error} Check that address in [email].")
            receipts.add(Receipt(recipient, now, settled=waiting, ends_digest=True))
    return sent, warnings
