"""Authenticates the owner: first by the token in the link that `start` prints, and from then on by a cookie.

Every account on a machine can connect to its loopback address, so listening only there is not enough.
"""

import hmac
import secrets
from http import HTTPStatus
from pathlib import Path
from tempfile import NamedTemporaryFile

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from jobspiders.home import Home
from jobspiders.rules.identity import short_hash
from jobspiders.web.failures import failure
from jobspiders.web.rendering import render

TOKEN_FILE = "site-token"
COOKIE_SECONDS = 365 * 86400
_LOGIN_HINT = "This site is private. Open the link that `jobspiders start` printed."


def site_token(home: Home) -> str:
    """Return the home's token, which is made on first use. It is kept so that bookmarks work after a restart."""
    path = home.path / TOKEN_FILE
    if path.exists() and (token := path.read_text("utf-8").strip()):
        return token
    token = secrets.token_hex(24)
    with NamedTemporaryFile("w", encoding="utf-8", dir=home.path, delete=False) as file:  # only its owner can read it
        file.write(token)
    Path(file.name).replace(path)
    return token


class LoginMiddleware:
    """Requires the token, as a query parameter, cookie or bearer token, for everything except static files."""

    def __init__(self, app: ASGIApp, *, token: str, first_page: str = "/") -> None:
        self.app, self.token, self.first_page = app, token, first_page
        # Browsers share cookies between a host's ports, and two homes may be served at once.
        self.cookie = f"jobspiders-{short_hash(token)}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_private = scope["type"] == "http" and not scope["path"].startswith("/static/")
        response = self._intercept(Request(scope)) if is_private else None
        await (response or self.app)(scope, receive, send)

    def _intercept(self, request: Request) -> Response | None:
        """Return the response that takes the page's place, or None to let the request through."""
        if request.method == "GET" and self._is_token(request.query_params.get("token", "")):
            # The redirect takes the token out of the address bar. A path that starts with // would name another host.
            query = request.url.remove_query_params("token").query
            target = "/" + request.url.path.lstrip("/\\") + (query and f"?{query}")
            response = RedirectResponse(self.first_page if target == "/" else target, 303)
            has_tls = request.headers.get("x-forwarded-proto") == "https"
            response.set_cookie(self.cookie, self.token, COOKIE_SECONDS, secure=has_tls, httponly=True, samesite="lax")
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._is_token(request.cookies.get(self.cookie, "")) or self._is_token(bearer):
            request.scope["is_owner"] = True
            return None
        if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
            return render(request, "owner/login.html", status_code=HTTPStatus.FORBIDDEN, navigation={})
        return failure(request, HTTPStatus.FORBIDDEN, _LOGIN_HINT)

    def _is_token(self, given: str) -> bool:
        return hmac.compare_digest(given.encode(errors="replace"), self.token.encode())
