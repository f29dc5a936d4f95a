"""Security headers and origin checks, which stop other sites from reading this one, framing it or submitting forms to
it.
"""

import re
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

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
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?", re.A)


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


class SecurityMiddleware:
    """Rejects requests with a bad Host header or from another site, and adds the security headers."""

    def __init__(self, app: ASGIApp, *, public: bool, origin: str | None) -> None:
        self.app, self.public = app, public
        self.origins = {origin} if public else set()
        self.headers = HEADERS if public else HEADERS | OWNER_HEADERS

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_open = self.public and scope["path"].startswith(("/api/public/", "/openapi.json"))
                for name, value in (self.headers | API_HEADERS if is_open else self.headers).items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope["method"], Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_guarded)

    def _refusal(self, method: str, headers: Headers) -> PlainTextResponse | None:
        host = _HOST.fullmatch(headers.get("host", "").lower())
        if host is None:
            return PlainTextResponse("The Host header is missing or malformed.", 400)
        # A name that its owner has pointed at 127.0.0.1 would make their scripts count as ours: DNS rebinding.
        if not self.public and not is_loopback(host[1] or host[2]):
            return PlainTextResponse(
                "This site is only available at localhost. Open the link that `serve` printed.", 403
            )
        is_harmless = method in ("GET", "HEAD") and (self.public or headers.get("sec-fetch-dest") == "document")
        if not is_harmless and self._is_cross_site(headers, host[0]):
            return PlainTextResponse("Requests from other sites are refused.", 403)
        return None

    def _is_cross_site(self, headers: Headers, host: str) -> bool:
        """Return whether a browser made this request for another site. Other programs send neither of these headers."""
        ours = {f"http://{host}", f"https://{host}", *self.origins}
        is_foreign = "origin" in headers and headers["origin"].lower() not in ours
        return is_foreign or headers.get("sec-fetch-site") in ("cross-site", "same-site")
