"""Sends conditional requests, with the ETag and Last-Modified of a board's last read.

Scrapy's HTTP cache would keep a second copy of each body, and serve it after a timeout or a server error as well.
"""

from scrapy import Request
from scrapy.http import Response

from jobspiders.items import CacheValidator

_CONDITIONS = ("If-None-Match", "If-Modified-Since")


class ValidatorMiddleware:
    """Sends the cache validator in `meta["validator"]`, and turns a 304 into an empty response flagged "cached"."""

    def process_request(self, request: Request) -> None:
        validator: CacheValidator | None = request.meta.get("validator")
        # A redirect keeps its headers, and would bring a 304 that is about another URL.
        values = (validator.etag, validator.last_modified) if validator and validator.url == request.url else ("", "")
        for header, value in zip(_CONDITIONS, values, strict=True):
            if value:
                request.headers[header] = value.encode("latin-1")
            else:
                request.headers.pop(header, None)

    def process_response(self, request: Request, response: Response) -> Response:
        if response.status == 304 and any(header in request.headers for header in _CONDITIONS):
            return Response(request.url, flags=["cached"])
        return response
