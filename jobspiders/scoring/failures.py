"""Why Claude gave no answer. These stand apart from the client, which is slow to import."""

from jobspiders.errors import JobspidersError


class CallFailed(JobspidersError):
    def __init__(self, message: str, status: int | None = None, *, maybe_charged: bool = False) -> None:
        super().__init__(message)
        self.status, self.maybe_charged = status, maybe_charged

    @property
    def may_be_the_prompt(self) -> bool:
        return self.status in (400, 413, 422, 500)


class CapReached(Exception):
    """The next call could pass the daily cap."""


class Outage(Exception):
    """Claude fails whatever it is asked, so no posting is to blame."""


class Stopped(BaseException):
    """The user has stopped the program. Like KeyboardInterrupt, it passes the handlers of ordinary errors."""
