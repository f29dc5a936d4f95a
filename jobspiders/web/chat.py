"""The chat page.

Conversations are kept on the server, in memory, so a visitor cannot forge Claude's earlier replies.
"""

import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from anyio import CapacityLimiter, to_thread
from cachetools import TTLCache
from fastapi import APIRouter, Depends, FastAPI, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from jobspiders.errors import InputError, JobspidersError
from jobspiders.triage.chat.calls import Calls, OverBudget
from jobspiders.triage.chat.conversation import MAX_QUESTION_LENGTH, Conversation
from jobspiders.web.limits import RateLimiter
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState, State
from jobspiders.web.wording import in_site_words

logger = logging.getLogger(__name__)

MAX_VISITOR_QUESTIONS, MAX_OWNER_QUESTIONS = 20, 200  # per hour
MAX_CONCURRENT_QUESTIONS = 4
MAX_CONVERSATIONS = 300
CONVERSATION_TTL = 3600  # seconds
_EXPIRED = "That conversation is over: they are kept for an hour. Your next question starts a new one."


class Chats:
    """The open conversations, and the limits on questions."""

    def __init__(self, *, public: bool) -> None:
        self.limiter = RateLimiter(MAX_VISITOR_QUESTIONS if public else MAX_OWNER_QUESTIONS, 3600)
        self.conversations: TTLCache[str, Conversation] = TTLCache(MAX_CONVERSATIONS, CONVERSATION_TTL)
        self.threads = CapacityLimiter(
            MAX_CONCURRENT_QUESTIONS
        )  # separate threads, so that a slow reply delays no search


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.chats = Chats(public=app.state.site.public)
    yield


async def _require_claude(state: SiteState) -> None:
    """Hide the page while there is no key. The owner can add or delete one while the site runs."""
    if not state.home.config.claude.is_set_up:
        raise HTTPException(404)


router = APIRouter(lifespan=_lifespan, dependencies=[Depends(_require_claude)], include_in_schema=False)


@router.get("/chat")
async def page(request: Request) -> Response:
    token = request.query_params.get("c", "")
    is_expired = bool(token) and token not in request.app.state.chats.conversations
    return _page(request, token, problem=_EXPIRED if is_expired else None)


@router.post("/chat")
async def ask(
    request: Request, state: SiteState, question: Annotated[str, Form()] = "", token: Annotated[str, Form()] = ""
) -> Response:
    """Send a question to Claude, and redirect to the conversation with its reply."""
    chats: Chats = request.app.state.chats
    try:
        if token and token not in chats.conversations:
            raise InputError(_EXPIRED)
        earlier = chats.conversations.get(token, Conversation())
        earlier.checked(question)
        if not chats.threads.available_tokens:
            raise HTTPException(503, "The chat is busy. Try again in a moment.", {"Retry-After": "10"})
        if wait := chats.limiter.wait(state.address(request)):
            message = f"You can ask {chats.limiter.count} questions an hour. Try again in {wait // 60 + 1} min."
            raise HTTPException(429, message, {"Retry-After": str(wait)})
        try:
            conversation = await to_thread.run_sync(_answer, state, earlier, question, limiter=chats.threads)
        except HTTPException:
            chats.limiter.refund(state.address(request))
            raise
    except InputError as error:
        return _page(request, token, question, str(error), 400)
    except HTTPException as error:
        response = _page(request, token, question, error.detail, error.status_code)
        response.headers.update(error.headers or {})
        return response
    token = token or secrets.token_urlsafe(16)
    chats.conversations[token] = conversation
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
        # The error itself mentions the owner's key, credit and files.
        message = f"The chat cannot answer {when}. The search still works." if state.public else in_site_words(error)
        raise HTTPException(503, message) from None


def _page(request: Request, token: str, draft: str = "", problem: str | None = None, status: int = 200) -> Response:
    conversation = request.app.state.chats.conversations.get(token)
    response = render(
        request,
        "chat.html",
        status_code=status,
        conversation=conversation or Conversation(),
        token=token if conversation else "",
        draft=draft,
        problem=problem,
        max_length=MAX_QUESTION_LENGTH,
        public=request.app.state.site.public,
    )
    response.headers["Cache-Control"] = "no-store"
    return response
