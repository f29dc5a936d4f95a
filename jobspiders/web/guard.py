"""Security headers and origin checks, which stop other sites from reading this one, framing it or submitting forms to
it.
"""

import re
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jobspiders.config.site import Site, is_internet_address, is_loopback, is_private_address
from jobspiders.patterns import lazy_compile

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # Not "no-referrer", under which a browser sends our own forms with the Origin "null".
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}
OWNER_HEADERS = {"Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store"}
API_HEADERS = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Retry-After"}
_HOST = lazy_compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?", re.A)


class SecurityMiddleware:
    """Rejects requests with a bad Host header or from another site, and adds the security headers."""

    def __init__(self, app: ASGIApp, *, public: bool, settings: Callable[[], Site]) -> None:
        self.app, self.public, self._settings = app, public, settings
        self.headers = HEADERS if public else HEADERS | OWNER_HEADERS

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_open = self.public and scope["path"].startswith(("/api/public/", "/openapi.json"))
                for name, value in (self.headers | API_HEADERS if is_open else self.headers).items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope, Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_guarded)

    def _refusal(self, scope: Scope, headers: Headers) -> PlainTextResponse | None:
        host = _HOST.fullmatch(headers.get("host", "").lower())
        if host is None:
            return PlainTextResponse("The Host header is missing or malformed.", 400)
        if not self.public and not self._is_owners_host(host[1] or host[2], scope):
            return PlainTextResponse(
                "This site is only available at localhost, or at the address under Settings. "
                "Open the link that `jobspiders start` printed.",
                403,
            )
        # The connection is not encrypted, so a visitor from the internet must come through a proxy nearby that has TLS.
        if not self.public and is_internet_address((scope.get("client") or [""])[0]):
            return PlainTextResponse("This site answers only within a private network.", 403)
        is_harmless = scope["method"] in ("GET", "HEAD") and (
            self.public or headers.get("sec-fetch-dest") == "document"
        )
        if not is_harmless and self._is_cross_site(headers, host[0]):
            return PlainTextResponse("Requests from other sites are refused.", 403)
        return None

    @property
    def _origin(self) -> str | None:
        return self._settings().origin if self.public else self._settings().owner_origin

    def _is_owners_host(self, name: str, scope: Scope) -> bool:
        """Return whether the owner's site goes by this name.

        Any other name that has been pointed at this computer would make its scripts count as ours: DNS rebinding.
        """
        is_listened_on = is_private_address(name) and name == (scope.get("server") or [None])[0]
        return is_loopback(name) or is_listened_on or name == urlsplit(self._origin or "").hostname

    def _is_cross_site(self, headers: Headers, host: str) -> bool:
        """Return whether a browser made this request for another site. Other programs send neither of these headers."""
        ours = {f"http://{host}", f"https://{host}", self._origin}
        is_foreign = "origin" in headers and headers["origin"].lower() not in ours
        return is_foreign or headers.get("sec-fetch-site") in ("cross-site", "same-site")
