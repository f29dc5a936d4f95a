"""Runs Chromium through scrapy-playwright, with no network access of its own.

Playwright's route hook sees neither redirects nor websockets. So the browser's proxy is a port on which nothing
listens, and a page gets only what the hook gives it.
"""

import asyncio
import itertools
import logging
import os
import shutil
import socket
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from jobspiders.config.browser import Browser
from jobspiders.extras import install_command
from jobspiders.fetch.hosts import Refused

if TYPE_CHECKING:
    from playwright.async_api import Page, Route
    from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

logger = logging.getLogger(__name__)

PROGRAMS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
MAX_OPEN_PAGES = 2
RENDER_TIMEOUT = 90
# WebRTC sends UDP past any proxy. The switch is for a browser that we start, the script also for one that we attach to.
_NO_WEBRTC_SWITCH = "--webrtc-ip-handling-policy=disable_non_proxied_udp"
_NO_WEBRTC_SCRIPT = "delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection"


def find_browser(config: Browser) -> str | None:
    """Return the browser program to start, or the URL of the one to attach to."""
    programs = [str(Path(config.path).expanduser())] if config.path else PROGRAMS
    return config.cdp_url or next(filter(None, map(shutil.which, programs)), None)


def what_is_missing(config: Browser) -> str | None:
    """Return what the user must do before a page can be rendered, or None."""
    steps = [] if find_spec("scrapy_playwright") else [f"run {install_command('browser')}"]
    if not find_browser(config):
        install = "install Chromium (apt install chromium), or set browser.path or browser.cdp_url in config.toml"
        steps.append(f"correct browser.path in config.toml: {config.path} is no program" if config.path else install)
    return ", and ".join(steps) or None


class Chromium:
    """One browser, started for the first page. Each page has its own context, so no cookie is shared."""

    def __init__(self, crawler: Crawler, config: Browser) -> None:
        self.crawler, self.config = crawler, config
        self._cleanup = AsyncExitStack()
        self._started: asyncio.Future[ScrapyPlaywrightDownloadHandler] | None = None
        self._open_pages = asyncio.Semaphore(MAX_OPEN_PAGES)
        self._numbers = itertools.count()
        self._closed_proxy: dict[str, str] = {}

    async def render(
        self,
        url: str,
        route: Callable[["Route"], Awaitable[None]],
        wait_until_loaded: Callable[["Page"], Awaitable[None]],
    ) -> Response:
        """Return the page at `url` once it has loaded. `route` serves all its requests."""
        from playwright.async_api import Error
        from scrapy_playwright.page import PageMethod

        self._started = self._started or asyncio.ensure_future(self._start())
        handler = await self._started

        async def prepare(page: "Page", request: Request) -> None:
            await page.context.add_init_script(_NO_WEBRTC_SCRIPT)
            await page.route("**", route)

        name = f"page-{next(self._numbers)}"
        meta = {
            "playwright": True,
            "playwright_include_page": True,  # it is closed with its context, and so are its pop-ups
            "playwright_context": name,
            "playwright_context_kwargs": self._context_options(),
            "playwright_page_init_callback": prepare,
            "playwright_page_goto_kwargs": {"wait_until": "commit"},
            "playwright_page_methods": [PageMethod(wait_until_loaded)],
        }
        async with self._open_pages:
            download: Awaitable[Response] = handler.download_request(Request(url, meta=meta))
            try:
                return await asyncio.wait_for(download, RENDER_TIMEOUT)
            except TimeoutError:
                raise Refused(f"the page's scripts did not finish in {RENDER_TIMEOUT} s") from None
            except Error as error:
                raise Refused(f"the browser could not show the page ({_first_line(error)})") from None
            finally:
                if opened := handler.context_wrappers.get(name):
                    with suppress(Error):
                        await opened.context.close()

    async def close(self) -> None:
        await self._cleanup.aclose()

    def _context_options(self) -> dict[str, Any]:
        agent = self.crawler.settings["USER_AGENT"]
        return {"proxy": self._closed_proxy, "user_agent": agent, "service_workers": "block", "accept_downloads": False}

    async def _start(self) -> "ScrapyPlaywrightDownloadHandler":
        from playwright.async_api import Error
        from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

        # Bound, so that no other program takes the port. Without "<-loopback>", local addresses bypass a proxy.
        port = self._cleanup.enter_context(socket.socket())
        port.bind(("127.0.0.1", 0))
        self._closed_proxy = {"server": f"http://127.0.0.1:{port.getsockname()[1]}", "bypass": "<-loopback>"}
        handler = ScrapyPlaywrightDownloadHandler(self.crawler)
        self._cleanup.push_async_callback(handler.close)
        handler.config.cdp_url = self.config.cdp_url
        await handler._launch()  # it waits for the engine to start, which was long ago
        try:
            await (handler._maybe_launch_browser() if self.config.cdp_url else self._launch(handler))
        except Error as error:
            # The error repeats the URL, which may hold a token.
            why = "no browser responds at browser.cdp_url" if self.config.cdp_url else _first_line(error)
            raise Refused(f"the browser did not start ({why}); check [browser] in config.toml", excused=True) from None
        return handler

    async def _launch(self, handler: "ScrapyPlaywrightDownloadHandler") -> None:
        from playwright.async_api import Error

        options = handler.config.launch_options
        options.update(executable_path=find_browser(self.config), proxy=self._closed_proxy, args=[_NO_WEBRTC_SWITCH])
        # Playwright leaves the sandbox off by default. It cannot start as root, or in most containers.
        options["chromium_sandbox"] = os.name != "posix" or os.geteuid() != 0
        try:
            await handler._maybe_launch_browser()
        except Error as error:
            if "sandboxing failed" not in str(error).lower() and "no usable sandbox" not in str(error).lower():
                raise
            logger.warning("Chromium's sandbox cannot start on this system, so pages are rendered without it")
            options["chromium_sandbox"] = False
            await handler._maybe_launch_browser()


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0][:200]
