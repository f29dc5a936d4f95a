"""Sends each channel what it is owed. Each has its own account, so one that fails holds up no other."""

import math
import re
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import Connection

from jobspiders.config.delivery import apprise_urls
from jobspiders.delivery import deferred
from jobspiders.delivery.cards import cards
from jobspiders.delivery.layout import Channel, Digest, Part, Undelivered, divide
from jobspiders.delivery.notices import Troubles
from jobspiders.delivery.receipts import Receipt, Receipts
from jobspiders.delivery.splitting import Sender
from jobspiders.delivery.tracker import NAME as TRACKER
from jobspiders.delivery.tracker import update_tracker
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.rules import identity
from jobspiders.store import digests
from jobspiders.store.digests import DeferredMail
from jobspiders.store.locking import LONGEST_WAIT

MAIL = "email"
MOST_MATCHES = 20_000  # in one digest; an import with no gates can make millions, and the rest stay owed
KEPT_FOR = timedelta(days=14)  # how long matches wait for a chat channel that no process sends to


@dataclass
class Delivered:
    sent: dict[str, str] = field(default_factory=dict)  # each digest's subject, by channel
    warnings: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str | None:
        by_subject: dict[str, list[str]] = {}
        for channel, subject in self.sent.items():
            by_subject.setdefault(subject, []).append(channel)
        return " ".join(f"Sent to {', '.join(names)}: {subject}." for subject, names in by_subject.items()) or None


def channels(home: Home) -> dict[str, str | None]:
    """Each channel's Apprise URL, or None for mail, by a name that gives no secret away."""
    mail: dict[str, str | None] = {MAIL: None} if home.config.email.host else {}
    return mail | {_name(url): url for url in apprise_urls()}


def deliver(home: Home, now: datetime, *, force: bool = False) -> Delivered:
    """Send what is owed, where the window allows or with `force`, and bring the tracker up to date."""
    delivered, receipts = Delivered(), Receipts(home)
    _enrol(home)
    names = [name for name in channels(home) if _owed(home, name, now, force)]
    if names or receipts.are_waiting() or deferred.due(home, now, force=force):
        with home.turn_at("digest", wait=LONGEST_WAIT if force else 0) as ours:
            if ours:
                _send_all(home, names, now, force, delivered, receipts)
            elif force:
                delivered.warnings.append("Another jobspiders is still sending a digest. Try again when it has done.")
    if receipts.error:
        delivered.warnings.append(f"What was sent will be recorded later, and not sent again. {receipts.error}")
    else:
        delivered.warnings += update_tracker(home, now, eager=force)
    return delivered


def preview(home: Home) -> Path | None:
    """Write the next digest as one page, with the whole of its backlog. Nothing counts as sent."""
    from jobspiders.delivery.rendering import as_html

    with home.store.read() as db:
        digest = _compose(db, next(iter(channels(home)), MAIL), Troubles(db, _outlets(home), at_once=True))
    if digest is None:
        return None
    [whole] = divide(digest, math.inf, lambda _: 0, attach=False)
    path = home.path / "digest-preview.html"
    path.write_text(as_html(whole), encoding="utf-8")
    return path


def check_mail(home: Home) -> str | None:
    """Connect and log in without sending. Returns the problem and its fix, if mail is set up and has one."""
    from jobspiders.delivery.mail import Mail

    if not home.config.email.host:
        return None
    try:
        with closing(Mail(home.config.email)) as mail:
            mail.check()
    except Undelivered as error:
        return str(error)
    # A digest counts as failed while it is being sent.
    with home.turn_at("digest", wait=0) as is_idle, home.store.read() as db:
        failures = digests.standing(db, MAIL).failures
        if is_idle and failures and not Receipts(home).are_waiting() and digests.owed_to(db, MAIL, 1):
            return (
                f"{home.config.email.host} answers, but {count(failures, 'try', 'tries')} to send the digest failed. "
                "`jobspiders digest` tries now, and says what is wrong."
            )
    return None


def _outlets(home: Home) -> list[str]:
    return [*channels(home), *[TRACKER] * bool(home.config.tracker.repository)]


def _enrol(home: Home) -> None:
    """Chat channels come from the environment, so the store tells a shell of those that only the scheduler has."""
    with home.store.read() as db:
        new = channels(home).keys() - digests.standings(db).keys()
    if new:
        with home.store.write() as db:
            digests.enrol(db, new)


def _mark_sent(home: Home, db: Connection, now: datetime) -> None:
    ours = channels(home).keys()
    for name in _chat_channels(db) - ours:
        digests.retire_if_idle(db, name, now - KEPT_FOR)
    digests.mark_sent(db, ours | _chat_channels(db), now)


def _chat_channels(db: Connection) -> set[str]:
    return {name for name in digests.standings(db) if name not in (MAIL, TRACKER) and not deferred.is_recipient(name)}


def _owed(home: Home, name: str, now: datetime, force: bool) -> Digest | None:
    window = timedelta(minutes=min(home.config.digest.window_minutes, 10**9))
    with home.store.read() as db:
        standing = digests.standing(db, name)
        if not force and (standing.sent_within(window, now) or standing.is_resting(now)):
            return None
        troubles = Troubles(db, _outlets(home), at_once=force)
        recovered = {spell.subject for spell in digests.told_to(db, name)} - troubles.subjects
        digest = _compose(db, name, troubles)
    if recovered:
        with home.store.write() as db:
            digests.forget(db, recovered)
    return digest


def _compose(db: Connection, name: str, troubles: Troubles) -> Digest | None:
    notices = troubles.notices(db, name)
    owed = digests.owed_to(db, name, MOST_MATCHES + 1)
    matches = cards(db, owed[:MOST_MATCHES], personal=name == MAIL)  # chat services open links, for previews
    if not (notices or matches):
        return None
    news, backlog = [card for card in matches if not card.is_backlog], [card for card in matches if card.is_backlog]
    return Digest(notices, news, backlog, digests.backlog_unscored(db), has_more=len(owed) > MOST_MATCHES)


def _send_all(
    home: Home, names: list[str], now: datetime, force: bool, delivered: Delivered, receipts: Receipts
) -> None:
    """Send to each of these channels, for as long as the store takes the receipts. The caller holds the lock."""
    receipts.recover()
    for recipient in deferred.due(home, now, force=force):
        sent, warnings = deferred.retry(home, recipient, now, receipts)
        delivered.warnings += warnings
        if sent:
            delivered.sent[recipient] = f"{count(sent, 'mail', 'mails')} that the server had put off"
    for name in names:
        # Composed again, since the lock's last holder may have sent it.
        if not receipts.error and (digest := _owed(home, name, now, force)):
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
    def send(channel: Channel, put_off: Callable[[], list[DeferredMail]]) -> None:
        def record(part: Part) -> None:
            receipts.add(Receipt(name, now, part.ids, part.spells, part.refused, put_off()))

        Sender(channel, digest, record, delivered.warnings.append).send()

    if url := channels(home)[name]:
        from jobspiders.delivery.notifications import Chat

        send(Chat(url), list)
    else:
        from jobspiders.delivery.mail import Mail

        with closing(Mail(home.config.email)) as mail:
            send(mail, lambda: [DeferredMail(recipient, *message, now) for recipient, message in mail.deferred.items()])
        delivered.warnings += mail.problems.values()


def _name(url: str) -> str:
    scheme = re.match(r"(\w+)://", url)
    return f"{scheme[1] if scheme else 'apprise'} {identity.digest(url)[:6]}"
