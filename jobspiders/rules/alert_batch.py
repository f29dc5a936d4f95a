"""Merges the postings from several job alert mails."""

from dataclasses import dataclass, field

from jobspiders.items import Posting
from jobspiders.parsing.alerts.reader import Alert
from jobspiders.rules.identity import overlay


@dataclass
class AlertBatch:
    """The postings and problems found in a number of mails.

    Alerts repeat jobs, and a later one may give fewer details, so postings with the same id are merged.
    """

    mails: int = 0
    alerts: int = 0
    postings: dict[str, Posting] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def add(self, alert: Alert | None, name: str = "") -> None:
        """Count one mail, and add its postings if it is an alert. `name` is the file that it came from."""
        self.mails += 1
        if alert is None:
            return
        self.alerts += 1
        for posting in alert.postings:
            self.postings[posting.source_id] = overlay(self.postings.get(posting.source_id, posting), posting)
        if alert.problem:
            where = f" in {name}" if name else ""
            self.problems.append(
                f"{alert.sender}'s alert of {alert.sent_at:%Y-%m-%d %H:%M} UTC{where}: {alert.problem}"
            )
