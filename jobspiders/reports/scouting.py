"""Reports how far scouting has come. It only reads the store, so any process can show it while another scouts."""

from dataclasses import dataclass
from datetime import datetime

from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.rules.scouting import PAUSE_PREFIX
from jobspiders.store import hosts, scouting, spend


@dataclass(frozen=True)
class ScoutingStatus:
    """The counts of the directory's boards that scouting looks at. Those that the user added are left out."""

    enabled: bool
    boards: int
    looked_at: int
    watched: int  # because scouting found a match on them
    dead: int
    failed: int
    due: int
    paused: dict[str, str]  # why scouting leaves a backend alone for now, by its name
    requests_today: int
    daily_requests: int

    @property
    def is_budget_spent(self) -> bool:
        return self.requests_today >= self.daily_requests

    def describe(self) -> str:
        """Return the progress in words, such as "4,200 of 61,000 boards; 37 hire for this"."""
        return f"{self.looked_at:,} of {count(self.boards, 'board')}; {count(self.watched, 'hires', 'hire')} for this"


def status(home: Home, now: datetime | None = None) -> ScoutingStatus:
    """Return the progress of scouting in this home."""
    now, config = now or utc_now(), home.config.scouting
    with home.store.read() as db:
        outcomes = scouting.count_by_outcome(db)
        return ScoutingStatus(
            enabled=config.enabled,
            boards=sum(outcomes.values()),
            looked_at=sum(number for outcome, number in outcomes.items() if outcome),
            watched=scouting.count_watched(db),
            dead=outcomes.get("dead", 0),
            failed=outcomes.get("failed", 0),
            due=sum(each.boards for each in scouting.count_due(db, now)),
            paused={
                name.removeprefix(PAUSE_PREFIX): pause.reason
                for name, pause in hosts.pauses_at(db, now).items()
                if name.startswith(PAUSE_PREFIX)
            },
            requests_today=scouting.requests_on(db, spend.start_of_day(now)),
            daily_requests=config.daily_requests,
        )
