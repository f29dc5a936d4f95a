"""Retries failed requests after a backoff. Scrapy's own middleware retries at once, and ignores Retry-After."""

from functools import cached_property

from scrapy import Request
from scrapy.downloadermiddlewares.retry import RetryMiddleware
from scrapy.exceptions import DownloadTimeoutError
from scrapy.http import HtmlResponse, Response

from jobspiders.fetch.failures import is_tls_error
from jobspiders.fetch.hosts import MAX_WAIT, Hosts
from jobspiders.fetch.scheduler import host_of
from jobspiders.fetch.state import FetchState
from jobspiders.items import utc_now
from jobspiders.parsing.dates import parse_time

FIRST_BACKOFF, FIRST_BACKOFF_AFTER_429 = 1.0, 4.0
MAX_THROTTLED_IN_A_ROW = 3
# A request that timed out is tried once more, with this share of the timeout. So is every request to a host that has
# let `MAX_TIMEOUTS_IN_A_ROW` different ones time out, until it responds.
SHORT_TIMEOUT_SHARE, MAX_TIMEOUTS_IN_A_ROW = 1 / 3, 2


class BackoffMiddleware(RetryMiddleware):
    """Retries with a growing delay, and pauses a host that asks for it, shows a bot check or keeps failing."""

    @cached_property
    def hosts(self) -> Hosts:
        return FetchState.from_addons(self.crawler).hosts

    def process_request(self, request: Request) -> None:
        host, timeout = host_of(request), self.crawler.settings.getfloat("DOWNLOAD_TIMEOUT")
        self.hosts.check_not_paused(host)
        is_silent = request.meta.get("timed_out") or self.hosts.slot(host).timeouts_in_a_row >= MAX_TIMEOUTS_IN_A_ROW
        if is_silent and request.meta.get("download_timeout") == timeout:
            request.meta["download_timeout"] = timeout * SHORT_TIMEOUT_SHARE

    def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        host = host_of(request)
        self.hosts.slot(host).timeouts_in_a_row = 0
        if response.status == 429 and self._is_bot_check(host, response):
            self.hosts.pause_for_bot_check(host)
            self.hosts.check_not_paused(host)
        if response.status == 200 and not request.url.endswith("/robots.txt"):
            self.hosts.count_success(host)
        if _is_challenge(response):
            self.hosts.count_failure(host)
            return response
        # Some sources throttle with a status of their own choosing.
        throttled = response.status in (429, *request.meta.get("throttle_statuses", ()))
        if not throttled and response.status not in self.retry_http_codes:
            self.hosts.slot(host).failures_in_a_row = 0
            return response
        asked = _retry_after(response)
        if asked > MAX_WAIT:
            self.hosts.pause(host, asked, f"answered HTTP {response.status} and asked for a pause")
            return response
        if throttled and response.status == 403:
            # A firewall counts requests over minutes, so a retry after a few seconds would only add to its count.
            self.hosts.slot(host).slow_down()
            asked = max(asked, MAX_WAIT)
        first_backoff = FIRST_BACKOFF_AFTER_429 if throttled and not asked else FIRST_BACKOFF
        return self._retry_with_backoff(request, f"HTTP {response.status}", first_backoff, asked) or response

    def process_exception(self, request: Request, exception: Exception) -> Request | None:  # type: ignore[override]
        if not isinstance(exception, self.exceptions_to_retry) or is_tls_error(exception):
            return None
        if isinstance(exception, DownloadTimeoutError):
            if request.meta.get("timed_out"):
                request.meta["max_retry_times"] = 0
            else:
                request.meta["timed_out"] = True
                self.hosts.slot(host_of(request)).timeouts_in_a_row += 1
        return self._retry_with_backoff(request, exception, FIRST_BACKOFF)

    def _is_bot_check(self, host: str, response: Response) -> bool:
        """Count this 429, and return whether it is a challenge, or one of a row that are web pages or name no wait."""
        slot = self.hosts.slot(host)
        if not slot.pace.has_bot_check:
            return False
        slot.throttled_in_a_row += isinstance(response, HtmlResponse) or not _retry_after(response)
        return _is_challenge(response) or slot.throttled_in_a_row >= MAX_THROTTLED_IN_A_ROW

    def _retry_with_backoff(
        self, request: Request, reason: str | Exception, first: float, asked: float = 0
    ) -> Request | None:
        """Delay the host's next request, and return the retry, or None if no retries are left."""
        host, retry = host_of(request), self._retry(request, reason)
        self.hosts.slot(host).back_off(max(asked, first * 2 ** request.meta.get("retry_times", 0) if retry else first))
        if retry is None:
            self.hosts.count_failure(host)
        return retry


def _is_challenge(response: Response) -> bool:
    return response.headers.get("cf-mitigated") == b"challenge"


def _retry_after(response: Response) -> float:
    """Return the number of seconds that the Retry-After header asks for, or 0."""
    value = (response.headers.get("Retry-After") or b"").decode("latin-1").strip()
    if value.replace(".", "", 1).isdecimal():
        return float(value)
    until = parse_time(value)
    return max(0, (until - utc_now()).total_seconds()) if until else 0
