"""What a call to Claude costs, in US dollars, at Anthropic's list prices."""

import json
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from anthropic.types import Usage


class Price(NamedTuple):
    """US dollars for a million tokens."""

    input: float
    output: float
    long_prompt_factor: float = 1


PRICES = {
    "claude-haiku-4-5": Price(1, 5),
    "claude-haiku-5-5": Price(0.10, 0.50, long_prompt_factor=5),
    "claude-sonnet-4-5": Price(3, 15),
    "claude-sonnet-4-6": Price(3, 15),
    "claude-sonnet-5": Price(2, 10),
    "claude-sonnet-5-5": Price(2, 10),
    "claude-sonnet-5-6": Price(2, 10),
    "claude-opus-4": Price(15, 75),
    "claude-opus-4-1": Price(15, 75),
    "claude-opus-4-5": Price(5, 25),
    "claude-opus-4-6": Price(5, 25),
    "claude-opus-4-7": Price(5, 25),
    "claude-opus-4-8": Price(5, 25),
    "claude-opus-5": Price(5, 25),
    "claude-opus-5-5": Price(4, 20),
    "claude-opus-5-6": Price(4, 20),
    "claude-fable-5": Price(10, 50),
    "claude-fable-5-1": Price(10, 50),
    "claude-fable-5-2": Price(8, 40),
    "claude-mythos-5": Price(10, 50),
    "claude-mythos-5-1": Price(10, 50),
}
MAX_PRICE = Price(10, 50)  # of the models that the API still serves; any model that is not listed counts as this
LONG_PROMPT = 100_000  # tokens
CACHE_WRITE, CACHE_READ, BATCH = 1.25, 0.1, 0.5  # factors; some models read the cache for less
_FRAMING = 500  # tokens that the API adds around a prompt and its schema


def price_of(model: str) -> Price:
    """Return a model's price. An unknown model counts as the most expensive."""
    # Bedrock and Vertex wrap the name: global.anthropic.claude-sonnet-5-6, claude-haiku-4-5@20251001.
    name = re.search(r"claude-[a-z]+-\d+(?:-\d{1,2}\b)?", model)
    return PRICES.get(name[0] if name else "", MAX_PRICE)


def cost(model: str, sent: float, received: float, *, written: int = 0, read: int = 0, in_batch: bool = False) -> float:
    """Return the cost of a call. The tokens `written` to the cache and `read` from it come on top of those `sent`."""
    price = price_of(model)
    factor = (price.long_prompt_factor if sent + written + read > LONG_PROMPT else 1) * (BATCH if in_batch else 1)
    return factor * (price.input * (sent + CACHE_WRITE * written + CACHE_READ * read) + price.output * received) / 1e6


def cost_of_usage(model: str, usage: "Usage", *, in_batch: bool = False) -> float:
    """Return the cost of a call from the token counts in its reply."""
    written, read = usage.cache_creation_input_tokens or 0, usage.cache_read_input_tokens or 0
    return cost(model, usage.input_tokens, usage.output_tokens, written=written, read=read, in_batch=in_batch)


def worst_case(request: Mapping[str, Any], *, in_batch: bool = False) -> float:
    """Return the most that a request can cost: one token for each byte, and a reply of `max_tokens`."""
    cached = _size(request.get("system", ""))
    sent = _size(request) - cached + _FRAMING
    return cost(request["model"], sent, request["max_tokens"], written=cached, in_batch=in_batch)


def _size(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False).encode())
