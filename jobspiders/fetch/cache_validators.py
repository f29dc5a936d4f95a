"""Sends conditional requests (ETag and Last-Modified) through Scrapy's HTTP cache.

No body is cached: the postings are in the store. A request carries its board's cache validator, which was committed
with those postings, and a 304 reaches the spider as an empty response with the flag "cached".
"""

from scrapy import Request, Spider
from scrapy.downloadermiddlewares.httpcache import HttpCacheMiddleware
from scrapy.http import Response
from scrapy.settings import BaseSettings

from jobspiders.items import CacheValidator

_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class ValidatorMiddleware(HttpCacheMiddleware):
    # Scrapy serves the cached response after these errors, and a timeout would look like an unchanged board.
    DOWNLOAD_EXCEPTIONS = ()  # type: ignore[assignment]


class AlwaysRevalidatePolicy:
    """A cache policy that always sends the request, and treats only a 304 as unchanged."""

    def __init__(self, settings: BaseSettings) -> None:
        pass

    def should_cache_request(self, request: Request) -> bool:
        # A redirect keeps its headers, and would bring a 304 that is about another URL.
        for condition in _CONDITIONS.values():
            request.headers.pop(condition, None)
        validator: CacheValidator | None = request.meta.get("validator")
        return bool(validator and validator.url == request.url and (validator.etag or validator.last_modified))

    def is_cached_response_fresh(self, cachedresponse: Response, request: Request) -> bool:
        for header, condition in _CONDITIONS.items():
            if value := cachedresponse.headers.get(header):
                request.headers[condition] = value
        return False

    def is_cached_response_valid(self, cachedresponse: Response, response: Response, request: Request) -> bool:
        return response.status == 304

    def should_cache_response(self, response: Response, request: Request) -> bool:
        return False


class ValidatorStorage:
    """A cache storage that builds an empty response from the request's cache validator."""

    def __init__(self, settings: BaseSettings) -> None:
        pass

    def open_spider(self, spider: Spider) -> None:
        pass

    def close_spider(self, spider: Spider) -> None:
        pass

    def retrieve_response(self, spider: Spider, request: Request) -> Response:
        validator: CacheValidator = request.meta["validator"]
        values = {"ETag": validator.etag, "Last-Modified": validator.last_modified}
        return Response(request.url, headers={name: value.encode("latin-1") for name, value in values.items() if value})
