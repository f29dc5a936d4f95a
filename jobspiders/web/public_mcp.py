"""The public site's MCP endpoint: streamable HTTP with no key, no session and only read-only tools."""

from typing import Annotated

from fastapi import APIRouter
from mcp.server.transport_security import TransportSecuritySettings
from pydantic import Field
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from jobspiders.errors import InputError
from jobspiders.store import postings
from jobspiders.triage.chat.tool import Json, search_tool, summary
from jobspiders.web.jobs import fetch_missing_description
from jobspiders.web.limits import RateLimiter
from jobspiders.web.mcp.server import create_server, full_posting, links
from jobspiders.web.privacy import public_copies
from jobspiders.web.state import State

PATH, MAX_REQUEST_BYTES = "/mcp", 32_000


def routes(state: State) -> APIRouter:
    """Return a router with the /mcp endpoint."""

    def show(id: Annotated[str, Field(max_length=64, pattern=r"^\w+$", description="As `search` gives it")]) -> Json:
        """Return one posting with its facts, the words that they were read from, and its description."""
        with state.home.store.read() as db:
            found = postings.with_text(db, postings.by_ids(db, [id]))
            if not public_copies(db, found):
                raise InputError(f'No listed posting has the id "{id}". Take one from `search`.')
        fetch_missing_description(state.home, found[0])
        with state.home.store.read() as db:
            return full_posting(db, public_copies(db, found)[id], public=True)

    search = search_tool(state.find_public, lambda entry: summary(entry) | links(entry))
    # The messages of other errors name the owner's files.
    server = create_server(state.home.config.site.name, [search, show], [], shown_errors=InputError)
    app = server.streamable_http_app(
        streamable_http_path=PATH,
        stateless_http=True,
        json_response=True,
        max_request_body_size=MAX_REQUEST_BYTES,
        # The site's own middleware checks Host and Origin. The SDK's would admit localhost only.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
    router = APIRouter(lifespan=lambda _: server.session_manager.run())
    router.add_route(PATH, _RateLimitedApp(app, state), include_in_schema=False)  # type: ignore[arg-type]
    return router


class _RateLimitedApp:
    """Wraps the MCP application, and responds with a JSON-RPC error when a client is over the rate limit."""

    def __init__(self, app: ASGIApp, state: State) -> None:
        self.app, self.state, self.limiter = app, state, RateLimiter(state.home.config.site.api_per_minute)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if wait := self.limiter.wait(self.state.address(Request(scope))):
            message = f"The limit is {self.limiter.count} requests a minute. Try again in {wait} s."
            body = {"jsonrpc": "2.0", "id": None, "error": {"code": -32000, "message": message}}
            await JSONResponse(body, 429, {"Retry-After": str(wait)})(scope, receive, send)
        else:
            await self.app(scope, receive, send)
