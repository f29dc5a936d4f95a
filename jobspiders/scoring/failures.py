"""The errors of a call to Claude. They have their own module because the client is slow to import."""

from jobspiders.errors import JobspidersError


class CallFailed(JobspidersError):
    """A call got no usable response. `maybe_charged` is True if it may have been billed anyway."""

    def __init__(self, message: str, status: int | None = None, *, maybe_charged: bool = False) -> None:
        super().__init__(message)
        self.status, self.maybe_charged = status, maybe_charged

    @property
    def may_be_the_prompt(self) -> bool:
        return self.status in (400, 413, 422, 500)


class CapReached(Exception):
    """The next call could pass the daily cap."""


class Outage(Exception):
    """Every call to Claude fails, so no posting is the cause."""


class Stopped(BaseException):
    """The user has stopped the program. Like KeyboardInterrupt, it passes the handlers of ordinary errors."""
