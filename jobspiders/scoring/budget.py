"""Holds the daily cap, across processes and through a kill: a call is entered at its worst before it is made."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from jobspiders.items import utc_now
from jobspiders.scoring import prices
from jobspiders.store import spend

if TYPE_CHECKING:
    from anthropic.types import Usage


def left_today(db: Connection, cap: float) -> float:
    return cap - spend.spent_since(db, spend.start_of_day(utc_now()))


def reserve(db: Connection, cap: float, request: Mapping[str, Any], *, in_batch: bool = False) -> int | None:
    """In a write transaction. Returns the call's id, or None if the call could pass the cap."""
    spend.redate_future_calls(db, utc_now())
    most = prices.worst_case(request, in_batch=in_batch)
    return spend.reserve(db, request["model"], most, utc_now()) if most <= left_today(db, cap) else None


def settle(db: Connection, call_id: int, usage: "Usage", *, in_batch: bool = False) -> None:
    """A reply that does not count its tokens, as some gateways' do not, stays entered at its worst."""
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
