"""Keeps calls to Claude within the daily cap, for the scorer and the chat alike.

Call `reserve`, and then `send`. The worst-case cost is stored before the call is made, so the cap holds across
processes, and if one is killed.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from jobspiders.items import utc_now
from jobspiders.scoring import prices
from jobspiders.scoring.failures import CallFailed
from jobspiders.store import Store, spend

if TYPE_CHECKING:
    # The SDK takes seconds to import.
    from anthropic.types import Message, Usage

    from jobspiders.scoring.client import Client


def left_today(db: Connection, cap: float) -> float:
    """Return the US dollars that are left of today's cap."""
    return cap - spend.spent_since(db, spend.start_of_day(utc_now()))


def reserve(db: Connection, cap: float, request: Mapping[str, Any], *, in_batch: bool = False) -> int | None:
    """Store a call's worst-case cost and return its id, or None if it could pass the cap. `db` must be writing."""
    spend.redate_future_calls(db, utc_now())
    cost = prices.worst_case(request, in_batch=in_batch)
    return spend.reserve(db, request["model"], cost, utc_now()) if cost <= left_today(db, cap) else None


@contextmanager
def send(
    store: Store, client: "Client", call_id: int, request: Mapping[str, Any]
) -> Iterator[tuple[Connection, "Message"]]:
    """Make a reserved call, and yield the reply with the open transaction that stores its cost.

    What the block writes is committed together with that cost. Raise CallFailed if there is no reply.
    """
    with released_on_failure(store, [call_id]):
        message = client.ask(request)
    with store.write() as db:
        settle(db, call_id, message.usage)
        yield db, message


@contextmanager
def released_on_failure(store: Store, call_ids: Iterable[int]) -> Iterator[None]:
    """Release these reservations if the block raises a CallFailed that cannot have been charged for."""
    try:
        yield
    except CallFailed as error:
        if not error.maybe_charged:
            with store.write() as db:
                for call_id in call_ids:
                    spend.release(db, call_id)
        raise


def settle(db: Connection, call_id: int, usage: "Usage", *, in_batch: bool = False) -> None:
    """Store a call's real cost. If the reply has no token counts, as from some gateways, the worst-case cost stays."""
    if not all(isinstance(tokens, int) for tokens in (usage.input_tokens, usage.output_tokens)):
        return
    cached = usage.cache_read_input_tokens or 0
    spend.settle(
        db,
        call_id,
        prices.cost_of_usage(spend.model_of(db, call_id), usage, in_batch=in_batch),
        input_tokens=usage.input_tokens + (usage.cache_creation_input_tokens or 0) + cached,
        cached_tokens=cached,
        output_tokens=usage.output_tokens,
    )
