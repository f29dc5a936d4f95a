"""The public site's health check, Prometheus metrics and access log."""

import hmac
import os
import time
from collections import Counter
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jobspiders.items import utc_now
from jobspiders.search import Query
from jobspiders.store import boards, postings
from jobspiders.web.state import SiteState, State

router = APIRouter(include_in_schema=False)


class MonitoringMiddleware:
    """Counts responses by status, and prints the access log. The log leaves out what visitors search for."""

    def __init__(self, app: ASGIApp, *, state: State) -> None:
        self.app, self.state = app, state

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()

        async def send_counted(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._record(scope, message["status"], time.perf_counter() - started)
            await send(message)

        await self.app(scope, receive, send_counted)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        self.state.responses[status] += 1
        self.state.response_seconds += seconds
        if self.state.home.config.site.access_log:
            request = f"{self.state.address(Request(scope))} {scope['method']} {quote(scope['path'])}"
            print(f"{utc_now():%Y-%m-%dT%H:%M:%SZ} {request} {status} {seconds * 1000:.0f}ms", flush=True)


@router.api_route("/healthz", methods=["GET", "HEAD"])
def health(state: SiteState) -> Response:
    with state.home.store.read() as db:
        postings.latest_revision(db)
    return PlainTextResponse("ok\n", headers={"Cache-Control": "no-store"})


@router.get("/metrics")
def metrics(request: Request, state: SiteState) -> Response:
    token, given = os.environ.get("JOBSPIDERS_METRICS_TOKEN"), request.headers.get("authorization", "")
    if not token or not hmac.compare_digest(given.encode(), f"Bearer {token}".encode()):
        raise HTTPException(404)
    with state.home.store.read() as db:
        watched = boards.watched(db)
    gauges = {
        "jobs": state.find_cached(Query(limit=1), None).total,
        "boards": len(watched),
        "boards_failing": sum(bool(board.failing_since) for board in watched),
        "last_read_timestamp_seconds": max((b.good_at.timestamp() for b in watched if b.good_at), default=0),
    }
    lines = [f"# TYPE jobspiders_{name} gauge\njobspiders_{name} {value}" for name, value in gauges.items()]
    lines.append("# TYPE jobspiders_responses_total counter")
    lines += (f'jobspiders_responses_total{{status="{code}"}} {n}' for code, n in Counter(state.responses).items())
    lines.append("# TYPE jobspiders_response_seconds_total counter")
    lines.append(f"jobspiders_response_seconds_total {state.response_seconds}\n")
    return PlainTextResponse("\n".join(lines), media_type="text/plain; version=0.0.4")
