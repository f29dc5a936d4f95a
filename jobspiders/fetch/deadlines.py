"""Ends a request by `meta["deadline"]`, on the monotonic clock. Scrapy's timeout starts again with each retry."""

import time

from scrapy import Request

from jobspiders.fetch.hosts import Refused


class DeadlineMiddleware:
    """Shortens a request's timeout to the time that is left, and refuses a retry or redirect when there is none."""

    def process_request(self, request: Request) -> None:
        if (deadline := request.meta.get("deadline")) is None:
            return
        if (seconds_left := deadline - time.monotonic()) <= 0:
            raise Refused("the host did not respond in the time that this run had for it", excused=True)
        request.meta["download_timeout"] = min(request.meta.get("download_timeout", seconds_left), seconds_left)
