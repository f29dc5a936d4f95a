"""Explains, in words for the user, why a request failed."""

from http import HTTPStatus
from typing import NamedTuple

from scrapy.exceptions import (
    CannotResolveHostError,
    DecompressionError,
    DownloadCancelledError,
    DownloadConnectionRefusedError,
    DownloadTimeoutError,
    IgnoreRequest,
    ResponseDataLossError,
)
from scrapy.http import Response

from jobspiders.errors import StoreError
from jobspiders.fetch.hosts import MAX_RESPONSE_BYTES, Refused
from jobspiders.items import Outcome

_BOARD_ADVICE = {
    401: "the board asks for a login",
    404: "the board has moved or closed, or its URL is mistyped",
    410: "the board has closed",
}
_ADVICE = _BOARD_ADVICE | {403: "the host refuses crawlers, or this address", 429: "the host asks us to slow down"}


class Problem(NamedTuple):
    """Why a request failed. `excused` is true if that says nothing about the board's health."""

    outcome: Outcome
    reason: str
    status: int | None = None
    excused: bool = False

    @property
    def reason_for_a_file(self) -> str:
        """The reason without the advice that holds only for a board."""
        return f"HTTP {self.status}" if self.status in _BOARD_ADVICE else self.reason


TOO_LARGE = Problem("not_run", f"the response is larger than the limit of {MAX_RESPONSE_BYTES >> 20} MB")


def from_status(response: Response) -> Problem:
    """Describe a response with an HTTP error status."""
    status = response.status
    words = _ADVICE.get(status) or next((known.phrase for known in HTTPStatus if known == status), "an unknown status")
    return Problem("not_run", f"HTTP {status}: {words}", status, excused=status == 429)


def from_error(error: BaseException, *, offline: bool) -> Problem:
    """Describe a download's exception. With `offline`, a failed connection does not count against the board."""
    if isinstance(error, Refused):
        # A request that we hold back counts as a 429 from the host, not as a missing network.
        return Problem("not_run", str(error), 429 if error.excused else None, error.excused)
    if isinstance(error, StoreError):
        return Problem("not_run", str(error), excused=True)
    if isinstance(error, ResponseDataLossError | DecompressionError):
        return Problem("unparseable", "the response was cut off")
    if isinstance(error, IgnoreRequest | DownloadCancelledError):
        return TOO_LARGE if "size" in str(error).lower() else Problem("not_run", str(error))
    if is_tls_error(error):
        return Problem("not_run", "the host's TLS certificate is not trusted; SSL_CERT_FILE can name another authority")
    return Problem("not_run", _unreachable(error), excused=offline)


def is_tls_error(error: BaseException) -> bool:
    """Return whether the error is about a certificate that is not trusted."""
    # Scrapy wraps the error, and keeps only its text.
    return any(words in str(error) for words in ("certificate verify failed", "VerificationError", "ERR_CERT_"))


def _unreachable(error: BaseException) -> str:
    if isinstance(error, CannotResolveHostError):
        return "the host's name does not resolve"
    if isinstance(error, DownloadTimeoutError):
        return "the host did not respond in time"
    if isinstance(error, DownloadConnectionRefusedError):
        return "the connection was refused"
    return "the connection failed"
