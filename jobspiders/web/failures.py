"""Error responses: an HTML page, or JSON under /api/."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from jobspiders.errors import InputError, JobspidersError
from jobspiders.parsing.text import strip_control_chars
from jobspiders.web.rendering import render
from jobspiders.web.state import state_of
from jobspiders.web.wording import in_site_words

logger = logging.getLogger(__name__)
_HEADINGS = {
    400: "Invalid request",
    404: "Page not found",
    409: "Nothing was changed",
    429: "Too many requests",
    503: "Temporarily unavailable",
}


def add_error_handlers(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, JobspidersError):
        app.add_exception_handler(kind, _handle_error)


async def _handle_error(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return failure(request, error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        problems = (f"{problem['loc'][-1]}: {problem['msg']}." for problem in error.errors())
        return failure(request, 422, " ".join(problems))
    if isinstance(error, InputError):
        return failure(request, 400, in_site_words(error))
    logger.error("%s", error)
    # Such a message names the owner's files.
    message = (
        "The site is temporarily unavailable. Try again in a minute."
        if state_of(request).public
        else in_site_words(error)
    )
    return failure(request, 503, message, {"Retry-After": "60"})


def failure(request: Request, status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    """Return an error response with this message, as JSON if the client wants that and otherwise as a page."""
    message = strip_control_chars(message)
    if request.scope["path"].startswith("/api/") or request.headers.get("accept") == "application/json":
        return JSONResponse({"detail": message}, status, headers)
    heading = _HEADINGS.get(400 if status == 422 else status, HTTPStatus(status).phrase)
    message = "There is no page at this address." if message == "Not Found" else message
    page = render(request, "failure.html", status_code=status, heading=heading, message=message)
    page.headers.update(headers or {})
    return page
