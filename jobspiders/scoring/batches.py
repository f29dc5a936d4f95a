"""Scores postings through Message Batches, at half the price. Batches are stored, so any run can collect them."""

from collections import defaultdict
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from jobspiders.errors import message_of
from jobspiders.scoring import budget
from jobspiders.scoring.calls import Caller
from jobspiders.scoring.failures import CallFailed, CapReached, Outage
from jobspiders.scoring.prompt import Call
from jobspiders.scoring.replies import BadReply, read_scores
from jobspiders.scoring.results import LEFT_OUT
from jobspiders.scoring.sibling_groups import SiblingGroup
from jobspiders.store import spend, unscored
from jobspiders.store.unscored import Batched

if TYPE_CHECKING:
    from anthropic.types.messages import MessageBatchResult

MIN_BATCH_SIZE = 200  # sibling groups; for fewer, the saving is not worth a wait of up to a day


def submit(caller: Caller, groups: list[SiblingGroup]) -> None:
    """Start one batch with as many of the most promising groups as the daily cap allows."""
    cap, calls = caller.settings.daily_cap, dict[int, Call]()
    for call in caller.calls(groups[: caller.affordable(cap)]):
        with caller.store.write() as db:
            call_id = budget.reserve(db, cap, call.request, in_batch=True)
        if call_id is None:
            break
        calls[call_id] = call
    if not calls:
        raise CapReached
    try:
        with budget.released_on_failure(caller.store, calls):
            batch_id = caller.client.submit({str(call_id): call.request for call_id, call in calls.items()})
    except CallFailed as error:
        raise Outage(message_of(error)) from None
    members = (
        Batched(record.id, batch_id, call_id, label, record.text_id, caller.prompter.prompt_hash)
        for call_id, call in calls.items()
        for label, group in call.groups.items()
        for record in group
    )
    with caller.store.write() as db:
        unscored.add_batch(db, members)


def collect(caller: Caller, members: list[Batched]) -> None:
    """Store the results of the batches that have ended."""
    batches = defaultdict[str, dict[int, list[Batched]]](dict)
    for member in members:
        batches[member.batch_id].setdefault(member.call_id, []).append(member)
    for batch_id, calls in batches.items():
        try:
            results = caller.client.results(batch_id)
        except CallFailed as error:
            if error.status != 404:
                raise Outage(message_of(error)) from None
            results = {}  # results last 29 days, and belong to the account that asked
        for call_id, in_call in calls.items() if results is not None else ():
            with caller.store.write() as db:
                unscored.unbatch(db, call_id)
                _store_result(db, caller, in_call, (results or {}).get(str(call_id)))


def _store_result(db: Connection, caller: Caller, members: list[Batched], result: "MessageBatchResult | None") -> None:
    scores, reason = {}, "its batch did not answer."
    if result and result.type == "succeeded":
        budget.settle(db, members[0].call_id, result.message.usage, in_batch=True)
        try:
            scores, reason = read_scores(result.message, [member.label for member in members]), LEFT_OUT
        except BadReply as error:
            reason = str(error)
    elif result:
        spend.release(db, members[0].call_id)
    # A posting that was sent with another profile stays pending.
    for member in (member for member in members if member.prompt_hash == caller.prompter.prompt_hash):
        if member.label in scores:
            caller.results.score(db, {member.posting_id: member.text_id}, scores[member.label])
        else:
            caller.results.fail(db, {member.posting_id: member.text_id}, reason)
