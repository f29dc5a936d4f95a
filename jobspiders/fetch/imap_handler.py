"""The download handler that reads the user's mailbox, as one request of a crawl."""

import asyncio
import threading

from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.http import Response

from jobspiders.fetch.hosts import Refused


class ImapDownloadHandler(BaseDownloadHandler):
    """Reads the mailbox in `meta["mailbox"]`. The request's URL is ignored, since a page could have supplied it."""

    lazy = True

    async def download_request(self, request: Request) -> Response:
        if "mailbox" not in request.meta:
            raise Refused("only the mailbox in config.toml is read")
        from jobspiders.fetch.imap import collect  # slow to import, and Scrapy loads this class in every crawl

        stop = threading.Event()
        try:
            request.meta["collected"] = await asyncio.to_thread(
                collect, request.meta["mailbox"], request.meta["cursor"], stop
            )
        finally:
            stop.set()
        return Response(request.url)
