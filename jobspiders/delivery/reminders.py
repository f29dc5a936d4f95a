"""Builds the digest's reminders of follow-ups, interviews and deadlines. Each channel gets each reminder once."""

from datetime import datetime

from sqlalchemy import Connection

from jobspiders.delivery.cards import one_line
from jobspiders.delivery.notices import Notice
from jobspiders.formatting import count
from jobspiders.store import agenda, digests
from jobspiders.store.agenda import Event
from jobspiders.store.digests import Incident

MAX_NAMED, MAX_LINE_LENGTH = 8, 170  # so that the notice fits in one chat message


class Reminders:
    """The events that are due now."""

    def __init__(self, db: Connection, now: datetime) -> None:
        self._today = now.astimezone().date()
        due = [event for event in agenda.events(db, now) if event.is_due(self._today)]
        # What has a fixed date comes before what can wait.
        due.sort(key=lambda event: (not event.notice_days, event.kind == "follow-up"))
        self._due = {Incident(f"reminder {event.key}", str(event.at or event.day)): event for event in due}
        self.subjects = {incident.subject for incident in self._due}

    def notices(self, db: Connection, channel: str) -> list[Notice]:
        """Return one notice with the reminders that this channel has not had yet, or none."""
        reported = digests.reported_incidents(db, channel) if self._due else set()
        new = [incident for incident in self._due if incident not in reported]
        lines = [self._line(self._due[incident]) for incident in new[:MAX_NAMED]]
        if len(new) > len(lines):
            lines.append(f'And {len(new) - len(lines):,} more, which Applications and "jobspiders ledger list" show.')
        return [Notice(count(len(new), "reminder"), lines, new, is_fault=False)] if new else []

    def _line(self, event: Event) -> str:
        silence = f"no news for {agenda.FOLLOW_UP_AFTER.days + (self._today - event.day).days} days"
        when = silence if event.kind == "follow-up" else event.when(self._today)
        return one_line(f"{event.what[:60]} ({when}): {event.job}")[:MAX_LINE_LENGTH]
