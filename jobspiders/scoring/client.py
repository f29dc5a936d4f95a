"""Calls Claude through the SDK, and says in plain words why a call failed. Importing this takes seconds."""

import math
import re
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from functools import cached_property
from typing import Any, TypeVar

import anthropic
import httpx2
from anthropic.types import Message
from anthropic.types.messages import MessageBatchResult

from jobspiders import errors
from jobspiders.config.claude import Claude
from jobspiders.extras import install_command
from jobspiders.parsing.text import clean_line
from jobspiders.patterns import lazy_compile
from jobspiders.scoring.failures import CallFailed, Stopped

T = TypeVar("T")

TIMEOUT = anthropic.Timeout(240, connect=8)
MAX_RETRIES, MAX_RETRY_DELAY = 2, 20.0
POLL_INTERVAL = 0.2
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, httpx2.LocalProtocolError)
_NO_CREDIT = ("credit balance", "spend_limit_reached")  # these come as a 400 and a 429
_MODEL = errors.Message("`model` under [claude] in config.toml", "`model` under [claude] in the settings file")
_ADVICE = {
    401: errors.Message(
        "Check the key (ANTHROPIC_API_KEY), or your provider's credentials.", "Enter the key again under Settings."
    ),
    402: "Add credit, or raise the account's spend limit.",
    403: "Check that the key may use this model.",
    404: "Check " + _MODEL + ".",
}
_STRUCTURED_OUTPUT = lazy_compile(r"output_config|output.format|structured.output|json_schema", re.I)
_NO_STRUCTURED_OUTPUT = (
    "This model takes no structured output on {provider}, and jobspiders needs that. Choose another " + _MODEL + "."
)


class Client:
    """A client for Claude's API.

    Methods raise `CallFailed` on failure, and `Stopped` once `is_stopping` returns True.
    """

    def __init__(
        self, settings: Claude, *, timeout: float = math.inf, is_stopping: Callable[[], bool] = lambda: False
    ) -> None:
        """Make a client whose calls, with their retries, may take `timeout` seconds in all."""
        self.settings, self.timeout, self.is_stopping = settings, timeout, is_stopping
        self._deadline = time.monotonic() + timeout

    def ask(self, request: Mapping[str, Any]) -> Message:
        """Send one request, and return Claude's reply."""
        message = self._call(lambda: self._sdk.messages.create(**request))
        if not isinstance(message, Message) or message.usage is None or message.content is None:
            raise CallFailed("what answered is not Claude. Check ANTHROPIC_BASE_URL and your proxy.")
        return message

    def submit(self, requests: Mapping[str, Mapping[str, Any]]) -> str:
        """Start a Message Batch of named requests, and return its id."""
        entries = [{"custom_id": name, "params": request} for name, request in requests.items()]
        return self._call(lambda: str(self._sdk.messages.batches.create(requests=entries).id))

    def results(self, batch_id: str) -> dict[str, MessageBatchResult] | None:
        """Return a batch's results by name, or None if it has not ended yet."""
        if self._call(lambda: self._sdk.messages.batches.retrieve(batch_id).processing_status) != "ended":
            return None
        return self._call(
            lambda: {each.custom_id: each.result for each in self._sdk.messages.batches.results(batch_id)}
        )

    @cached_property
    def _sdk(self) -> Any:
        # The SDK's retries obey a Retry-After of any length, and repeat a call that timed out and may be charged.
        options: dict[str, Any] = {"timeout": TIMEOUT, "max_retries": 0}
        if self.settings.provider == "anthropic":
            return anthropic.Anthropic(api_key=self.settings.key, **options)
        return (anthropic.AnthropicBedrock if self.settings.provider == "bedrock" else anthropic.AnthropicVertex)(
            **options
        )

    def _call(self, action: Callable[[], T]) -> T:
        """Run the call in a daemon thread. A blocked read cannot be interrupted, but such a thread can be abandoned."""
        result, abandoned = Future[T](), threading.Event()

        def run() -> None:
            try:
                result.set_result(self._call_with_retries(action, abandoned))
            except BaseException as error:
                result.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        try:
            while not wait([result], POLL_INTERVAL).done:
                if self.is_stopping():
                    raise Stopped
                if time.monotonic() > self._deadline:
                    raise CallFailed(
                        f"its API did not answer within {self.timeout:g} s. Try again.", maybe_charged=True
                    )
        finally:
            abandoned.set()
        return result.result()

    def _call_with_retries(self, action: Callable[[], T], abandoned: threading.Event, attempt: int = 0) -> T:
        try:
            return action()
        except anthropic.APIStatusError as error:
            status = 402 if any(sign in str(error.body) for sign in _NO_CREDIT) else error.status_code
            delay = _retry_delay(error.response.headers, attempt)
            if attempt == MAX_RETRIES or delay > MAX_RETRY_DELAY or (status < 500 and status not in (408, 409, 429)):
                advice = _ADVICE.get(status, "")
                if status == 400 and _STRUCTURED_OUTPUT.search(str(error.body)):
                    advice = _NO_STRUCTURED_OUTPUT.replace("{provider}", self.settings.provider.title())
                problem = f"{self._error_text(error)} (HTTP {error.status_code})."
                raise CallFailed(f"{problem} " + advice if advice else problem, status) from None
        except anthropic.APIConnectionError as error:
            sent = not isinstance(error.__cause__, _NEVER_SENT)
            problem = "its API did not answer" if sent else "its API cannot be reached"
            raise CallFailed(f"{problem}. Check the connection or proxy.", maybe_charged=sent) from None
        except Exception as error:  # the clouds' libraries for credentials each have errors of their own
            provider = self.settings.provider
            advice = f" Sign in, after: {install_command(provider)}." if provider != "anthropic" else ""
            raise CallFailed(f"the {provider} client failed: {self._error_text(error)}.{advice}") from None
        if abandoned.wait(delay):
            raise Stopped
        return self._call_with_retries(action, abandoned, attempt + 1)

    def _error_text(self, error: Exception) -> str:
        match getattr(error, "body", None):
            case {"error": {"message": str(text)}} | {"message": str(text)}:
                pass
            case _:
                text = "the API gave no reason" if isinstance(error, anthropic.APIStatusError) else str(error)
        return clean_line(text.replace(self.settings.key, "…") if self.settings.key else text)[:200].rstrip(".")


def _retry_delay(headers: Mapping[str, str], attempt: int) -> float:
    for name, seconds in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if headers.get(name, "").isdecimal():
            return int(headers[name]) * seconds
    return 2.0**attempt
