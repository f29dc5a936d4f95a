"""The chat. Conversations stay in this process's memory, so a visitor cannot put words in Claude's mouth."""

import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from anyio import CapacityLimiter, to_thread
from cachetools import TTLCache
from fastapi import APIRouter, FastAPI, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from jobspiders.errors import InputError, JobspidersError
from jobspiders.triage.chat.calls import Calls, OverBudget
from jobspiders.triage.chat.conversation import LONGEST_QUESTION, Conversation
from jobspiders.web.limits import Limiter
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState, State

logger = logging.getLogger(__name__)

VISITORS_HOURLY, OWNERS_HOURLY, AT_ONCE = 20, 200, 4  # questions
KEPT, KEPT_SECONDS = 300, 3600  # conversations
_FORGOTTEN = "That conversation is over: they are kept for an hour. Your next question starts a new one."


class Chats:
    def __init__(self, *, public: bool) -> None:
        self.limiter = Limiter(VISITORS_HOURLY if public else OWNERS_HOURLY, 3600)
        self.kept: TTLCache[str, Conversation] = TTLCache(KEPT, KEPT_SECONDS)
        self.threads = CapacityLimiter(AT_ONCE)  # of its own, so that a slow Claude holds up no search


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.chats = Chats(public=app.state.site.public)
    yield


router = APIRouter(lifespan=_lifespan, include_in_schema=False)


@router.get("/chat")
async def page(request: Request) -> Response:
    token = request.query_params.get("c", "")
    is_forgotten = bool(token) and token not in request.app.state.chats.kept
    return _page(request, token, problem=_FORGOTTEN if is_forgotten else None)


@router.post("/chat")
async def ask(
    request: Request, state: SiteState, question: Annotated[str, Form()] = "", token: Annotated[str, Form()] = ""
) -> Response:
    chats: Chats = request.app.state.chats
    try:
        if token and token not in chats.kept:
            raise InputError(_FORGOTTEN)
        earlier = chats.kept.get(token, Conversation())
        earlier.checked(question)
        if not chats.threads.available_tokens:
            raise HTTPException(503, "The chat is busy. Try again in a moment.", {"Retry-After": "10"})
        if wait := chats.limiter.wait(state.address(request)):
            message = f"You can ask {chats.limiter.count} questions an hour. Try again in {wait // 60 + 1} min."
            raise HTTPException(429, message, {"Retry-After": str(wait)})
        conversation = await to_thread.run_sync(_answer, state, earlier, question, limiter=chats.threads)
    except InputError as error:
        return _page(request, token, question, str(error), 400)
    except HTTPException as error:
        response = _page(request, token, question, error.detail, error.status_code)
        response.headers.update(error.headers or {})
        return response
    token = token or secrets.token_urlsafe(16)
    chats.kept[token] = conversation
    # A reload must not pay for the answer again.
    return RedirectResponse(f"/chat?c={token}#answer-{len(conversation.exchanges)}", 303)


def _answer(state: State, earlier: Conversation, question: str) -> Conversation:
    find = state.find_public if state.public else state.search.search
    try:
        return earlier.ask(question, find, Calls(state.home))
    except InputError:
        raise
    except JobspidersError as error:
        logger.warning("%s", error)
        when = "until midnight UTC" if isinstance(error, OverBudget) else "just now"
        # The error itself speaks of the owner's key, credit and files.
        message = f"The chat cannot answer {when}. The search still works." if state.public else str(error)
        raise HTTPException(503, message) from None


def _page(request: Request, token: str, draft: str = "", problem: str | None = None, status: int = 200) -> Response:
    conversation = request.app.state.chats.kept.get(token)
    response = render(
        request,
        "chat.html",
        status_code=status,
        conversation=conversation or Conversation(),
        token=token if conversation else "",
        draft=draft,
        problem=problem,
        longest=LONGEST_QUESTION,
        public=request.app.state.site.public,
    )
    response.headers["Cache-Control"] = "no-store"
    return response
