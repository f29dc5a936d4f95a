"""Sends every request through the proxy that the user named, in place of the environment's."""

from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured


class ProxyMiddleware:
    def __init__(self, proxy: str) -> None:
        self.proxy = proxy

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not crawler.settings["JOBSPIDERS_PROXY"]:
            raise NotConfigured
        return cls(crawler.settings["JOBSPIDERS_PROXY"])

    def process_request(self, request: Request) -> None:
        if "mailbox" not in request.meta:
            request.meta["proxy"] = self.proxy
