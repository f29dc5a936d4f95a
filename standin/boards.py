"""An invented board. Change its jobs or its fault between runs."""

from dataclasses import dataclass, field

from standin.faults import Fault
from standin.jobs import Job, Pay
from standin.vendors import VENDORS

__all__ = ["Board", "Job", "Pay"]

_BAD_ROW = Job("", number=999_999)


@dataclass
class Board:
    ats: str
    slug: str
    jobs: list[Job] = field(default_factory=list)
    company: str = ""
    data_centre: str = "wd5"  # Workday's; on Lever, "eu" is the EU region.
    fault: Fault | None = None
    faults_left: int | None = None  # The fault ends after spoiling this many responses.
    retry_after: int | str | None = None  # Sent with the fault "429".
    site: str = "Careers"  # Workday's.
    cap: int | None = None  # Workday: where the total stops and offsets wrap; 2000 on real tenants that have one.
    newest_first: bool = True  # Workday: otherwise in the order of `jobs`.

    def __post_init__(self) -> None:
        self.company = self.company or self.slug.replace("-", " ").title()

    @property
    def url(self) -> str:
        return VENDORS[self.ats].board_url(self)

    def job_url(self, job: Job) -> str:
        return VENDORS[self.ats].job_url(self, job)

    @property
    def rows(self) -> list[Job]:
        """The jobs in the listing, with an unreadable one first under the fault "bad-row"."""
        return [_BAD_ROW, *self.jobs] if self.fault == "bad-row" else self.jobs

    def fail_next(self, count: int, fault: Fault = "500") -> None:
        self.fault, self.faults_left = fault, count
