"""The result of a run, and the work that follows it in `run`, `watch` and `cluster`."""

from dataclasses import dataclass, field

from jobspiders.crawl.report import BoardReport
from jobspiders.delivery import deliver
from jobspiders.formatting import Progress, no_progress
from jobspiders.home import Home
from jobspiders.ingest.duplicates import alerts, groups
from jobspiders.ingest.mail_board import close_old_mail_postings
from jobspiders.items import utc_now
from jobspiders.spiders.registry import catalogue


@dataclass
class RunResult:
    """How each board's read ended, and what the user should be told."""

    boards: list[BoardReport] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    offline: bool = False
    interrupted: bool = False
    delivery_summary: str | None = None


def finish_run(home: Home, result: RunResult, progress: Progress = no_progress) -> None:
    """Update the stored postings, send the digests that are due, and add their summary and warnings to `result`."""
    if result.interrupted:
        return
    if not result.offline:
        update_postings(home, progress)
    delivered = deliver(home, utc_now())  # also when offline: mail does not go through the boards' proxy
    result.warnings += delivered.warnings
    result.delivery_summary = delivered.summary


def update_postings(home: Home, progress: Progress) -> None:
    """Close old postings from imported mail, and put new postings into duplicate groups."""
    close_old_mail_postings(home, catalogue())
    groups.catch_up(home, progress)
    alerts.share_announcements(home)
