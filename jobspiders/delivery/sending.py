"""Sends each channel what it is owed. Each has its own account, so one that fails holds up no other."""

import math
import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import Connection

from jobspiders.config.delivery import apprise_urls
from jobspiders.delivery.cards import cards
from jobspiders.delivery.notices import Troubles
from jobspiders.delivery.parts import Channel, Digest, Part, Undelivered, divide
from jobspiders.delivery.tracker import NAME as TRACKER
from jobspiders.delivery.tracker import update_tracker
from jobspiders.home import Home
from jobspiders.locking import LONGEST_WAIT
from jobspiders.rules import identity
from jobspiders.store import digests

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
    delivered = Delivered()
    _enrol(home)
    if names := [name for name in channels(home) if _owed(home, name, now, force)]:
        with home.turn_at("digest", wait=LONGEST_WAIT if force else 0) as ours:
            if ours:
                for name in names:
                    _send(home, name, now, force, delivered)
            elif force:
                delivered.warnings.append("Another jobspiders is still sending a digest. Try again when it has done.")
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
        Mail(home.config.email).check()
    except Undelivered as error:
        return str(error)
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
    for name in digests.standings(db).keys() - {*ours, MAIL, TRACKER}:
        digests.retire_if_idle(db, name, now - KEPT_FOR)
    digests.mark_sent(db, ours | (digests.standings(db).keys() - {MAIL, TRACKER}), now)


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


def _send(home: Home, name: str, now: datetime, force: bool, delivered: Delivered) -> None:
    def record(part: Part) -> None:
        with home.store.write() as db:
            digests.accepted(db, name, part.ids, part.spells, now)

    digest = _owed(home, name, now, force)  # again, since the lock's last holder may have sent it
    if digest is None:
        return
    with home.store.write() as db:
        digests.attempt(db, name, digest.ids, now)
    try:
        delivered.warnings += _open(home, name).send(digest, record)
    except Undelivered as error:
        delivered.warnings.append(f"The digest to {name} failed, and will be tried again. {error}")
    else:
        delivered.sent[name] = digest.subject
    with home.store.write() as db:
        if name in delivered.sent:
            digests.succeeded(db, name, now)
        _mark_sent(home, db, now)


def _open(home: Home, name: str) -> Channel:
    if url := channels(home)[name]:
        from jobspiders.delivery.chat import Chat

        return Chat(url)
    from jobspiders.delivery.mail import Mail

    return Mail(home.config.email)


def _name(url: str) -> str:
    scheme = re.match(r"(\w+)://", url)
    return f"{scheme[1] if scheme else 'apprise'} {identity.digest(url)[:6]}"
