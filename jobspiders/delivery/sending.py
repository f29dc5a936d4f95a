"""Sends each channel its unsent matches and notices.

Channels are tracked separately, so one that fails delays no other.
"""

import math
import re
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import Connection

from jobspiders.config import site_address
from jobspiders.config.delivery import apprise_urls
from jobspiders.delivery import deferred
from jobspiders.delivery.cards import cards
from jobspiders.delivery.layout import Channel, Digest, Part, Undelivered, divide
from jobspiders.delivery.notices import Faults
from jobspiders.delivery.receipts import Receipt, Receipts
from jobspiders.delivery.reminders import Reminders
from jobspiders.delivery.splitting import Sender
from jobspiders.delivery.tracker import NAME as TRACKER
from jobspiders.delivery.tracker import update_tracker
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.rules import identity
from jobspiders.store import counts, digests, learned_order
from jobspiders.store.digests import DeferredMail
from jobspiders.store.locking import LOCK_TIMEOUT

MAIL = "email"
MAX_MATCHES = 20_000  # in one digest; an import with no filters can make millions, and the rest stay pending
MAX_CHANNEL_IDLE = timedelta(days=14)  # how long matches wait for a notification service that no process sends to


@dataclass
class Delivered:
    """What one call of `deliver` sent, and its warnings."""

    sent: dict[str, str] = field(default_factory=dict)  # each digest's subject, by channel
    warnings: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str | None:
        by_subject: dict[str, list[str]] = {}
        for channel, subject in self.sent.items():
            by_subject.setdefault(subject, []).append(channel)
        return " ".join(f"Sent to {', '.join(names)}: {subject}." for subject, names in by_subject.items()) or None


def channels(home: Home) -> dict[str, str | None]:
    """Return each channel's Apprise URL, or None for mail, under a name that reveals no secret."""
    mail: dict[str, str | None] = {MAIL: None} if home.config.email.host else {}
    return mail | {_name(url): url for url in apprise_urls()}


def deliver(home: Home, now: datetime, *, force: bool = False) -> Delivered:
    """Send the pending digests and update the tracker. `force` ignores the minimum time between digests."""
    delivered, receipts = Delivered(), Receipts(home)
    _register_channels(home)
    names = [name for name in channels(home) if _pending_digest(home, name, now, force)]
    if names or receipts.are_waiting() or deferred.due(home, now, force=force):
        with home.task_lock("digest", wait=LOCK_TIMEOUT if force else 0) as is_locked:
            if is_locked:
                _send_all(home, names, now, force, delivered, receipts)
            elif force:
                delivered.warnings.append(
                    "Another jobspiders is still sending a digest. Try again when it has finished."
                )
    if receipts.error:
        delivered.warnings.append(f"What was sent will be recorded later, and not sent again. {receipts.error}")
    else:
        delivered.warnings += update_tracker(home, now, eager=force)
    return delivered


def preview(home: Home) -> Path | None:
    """Write the next digest, with its whole backlog, as one page, and return its path. Nothing counts as sent."""
    from jobspiders.delivery.rendering import as_html

    with home.store.read() as db:
        digest = _compose(
            home,
            db,
            next(iter(channels(home)), MAIL),
            Faults(db, _destinations(home), at_once=True),
            Reminders(db, utc_now()),
        )
    if digest is None:
        return None
    [whole] = divide(digest, math.inf, lambda _: 0, attach=False)
    path = home.path / "digest-preview.html"
    path.write_text(as_html(whole), encoding="utf-8")
    return path


def check_mail(home: Home) -> str | None:
    """Connect and log in without sending. Return the problem and its fix, if mail is set up and has one."""
    from jobspiders.delivery.mail import Mail

    if not home.config.email.host:
        return None
    try:
        with closing(Mail(home.config.email)) as mail:
            mail.check()
    except Undelivered as error:
        return str(error)
    # A digest counts as failed while it is being sent.
    with home.task_lock("digest", wait=0) as is_idle, home.store.read() as db:
        failures = digests.channel_status(db, MAIL).failures
        if is_idle and failures and not Receipts(home).are_waiting() and digests.unsent_to(db, MAIL, 1):
            return (
                f"{home.config.email.host} answers, but {count(failures, 'try', 'tries')} to send the digest failed. "
                "`jobspiders digest` tries now, and says what is wrong."
            )
    return None


def _destinations(home: Home) -> list[str]:
    return [*channels(home), *[TRACKER] * bool(home.config.tracker.repository)]


def _register_channels(home: Home) -> None:
    """Store new channels. Apprise URLs come from the environment, so another process may not know of them otherwise."""
    with home.store.read() as db:
        new = channels(home).keys() - digests.channel_statuses(db).keys()
    if new:
        with home.store.write() as db:
            digests.add_channels(db, new)


def _mark_sent(home: Home, db: Connection, now: datetime) -> None:
    configured = channels(home).keys()
    for name in _apprise_channels(db) - configured:
        digests.retire_if_idle(db, name, now - MAX_CHANNEL_IDLE)
    digests.mark_sent(db, configured | _apprise_channels(db), now)


def _apprise_channels(db: Connection) -> set[str]:
    return {
        name for name in digests.channel_statuses(db) if name not in (MAIL, TRACKER) and not deferred.is_recipient(name)
    }


def _pending_digest(home: Home, name: str, now: datetime, force: bool) -> Digest | None:
    """Return the digest to send to a channel now, or None if it has nothing pending or it is too soon."""
    window = timedelta(minutes=min(home.config.digest.window_minutes, 10**9))
    with home.store.read() as db:
        status = digests.channel_status(db, name)
        if not force and (status.sent_within(window, now) or status.is_paused(now)):
            return None
        faults = Faults(db, _destinations(home), at_once=force)
        reminders = Reminders(db, now)
        reported = {incident.subject for incident in digests.reported_incidents(db, name)}
        recovered = reported - faults.subjects - reminders.subjects
        digest = _compose(home, db, name, faults, reminders)
    if recovered:
        with home.store.write() as db:
            digests.forget(db, recovered)
    return digest


def _compose(home: Home, db: Connection, name: str, faults: Faults, reminders: Reminders) -> Digest | None:
    notices = faults.notices(db, name) + reminders.notices(db, name)
    unsent = digests.unsent_to(db, name, MAX_MATCHES + 1)
    ranked = learned_order.reorder(unsent[:MAX_MATCHES], learned_order.decisions(db)) if unsent else []
    # A personal link logs its holder in. Other services open links for previews, and two addresses may be two people.
    matches = cards(db, ranked, personal=name == MAIL and len(home.config.email.to) == 1)
    if origin := home.config.site.owner_origin:
        matches = [replace(card, page_url=f"{origin}/job/{card.ids[0]}") for card in matches]
    if not (notices or matches):
        return None
    news, backlog = [card for card in matches if not card.is_backlog], [card for card in matches if card.is_backlog]
    has_more, maybes = len(unsent) > MAX_MATCHES, counts.undecided_by_verdict(db)["pending"]
    site = origin or site_address.last(home.path)
    return Digest(notices, news, backlog, digests.backlog_unscored(db), has_more, maybes, site)


def _send_all(
    home: Home, names: list[str], now: datetime, force: bool, delivered: Delivered, receipts: Receipts
) -> None:
    """Send to each of these channels, for as long as the store takes the receipts. The caller holds the lock."""
    receipts.recover()
    for recipient in deferred.due(home, now, force=force):
        sent, warnings = deferred.retry(home, recipient, now, receipts)
        delivered.warnings += warnings
        if sent:
            delivered.sent[recipient] = f"{count(sent, 'mail', 'mails')} that the server had deferred"
    for name in names:
        # Composed again, since the lock's last holder may have sent it.
        if not receipts.error and (digest := _pending_digest(home, name, now, force)):
            with home.store.write() as db:
                digests.attempt(db, name, digest.ids, now)
            try:
                _send(home, name, digest, now, delivered, receipts)
            except Undelivered as error:
                delivered.warnings.append(f"The digest to {name} failed, and will be tried again. {error}")
            else:
                delivered.sent[name] = digest.subject
                receipts.add(Receipt(name, now, ends_digest=True))
    if not receipts.error:
        with home.store.write() as db:
            _mark_sent(home, db, now)


def _send(home: Home, name: str, digest: Digest, now: datetime, delivered: Delivered, receipts: Receipts) -> None:
    with home.store.read() as db:
        is_last_try = digests.channel_status(db, name).failures >= digests.QUICK_RETRIES

    def send(channel: Channel, deferred_copies: Callable[[], list[DeferredMail]]) -> None:
        def record(part: Part) -> None:
            receipts.add(Receipt(name, now, part.ids, part.incidents, part.refused, deferred_copies()))

        Sender(channel, digest, record, delivered.warnings.append, is_last_try=is_last_try).send()

    if url := channels(home)[name]:
        from jobspiders.delivery.notifications import NotificationService

        send(NotificationService(url), list)
    else:
        from jobspiders.delivery.mail import Mail

        with closing(Mail(home.config.email)) as mail:
            send(mail, lambda: [DeferredMail(recipient, *message, now) for recipient, message in mail.deferred.items()])
        delivered.warnings += mail.problems.values()


def _name(url: str) -> str:
    scheme = re.match(r"(\w+)://", url)
    return f"{scheme[1] if scheme else 'apprise'} {identity.short_hash(url)[:6]}"
