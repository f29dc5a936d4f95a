"""Has cases scored through Message Batches, at half the price. The store knows each batch, so any run can read it."""

from collections import defaultdict
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from jobspiders.scoring import budget
from jobspiders.scoring.calls import Caller
from jobspiders.scoring.failures import CallFailed, CapReached, Outage
from jobspiders.scoring.prompt import Call
from jobspiders.scoring.replies import BadReply, read_scores
from jobspiders.scoring.results import LEFT_OUT
from jobspiders.scoring.sibling_groups import Case
from jobspiders.store import spend, unscored
from jobspiders.store.unscored import Batched

if TYPE_CHECKING:
    from anthropic.types.messages import MessageBatchResult

LARGE_SET = 200  # cases; for fewer, the saving is not worth a wait of up to a day


def submit(caller: Caller, cases: list[Case]) -> None:
    """Start one batch of as many of the best cases as the cap allows."""
    cap, calls = caller.settings.daily_cap, dict[int, Call]()
    for call in caller.calls(cases[: caller.affordable(cap)]):
        with caller.store.write() as db:
            call_id = budget.reserve(db, cap, call.request, in_batch=True)
        if call_id is None:
            break
        calls[call_id] = call
    if not calls:
        raise CapReached
    try:
        batch_id = caller.client.submit({str(call_id): call.request for call_id, call in calls.items()})
    except CallFailed as error:
        with caller.store.write() as db:
            for call_id in () if error.maybe_charged else calls:
                spend.release(db, call_id)
        raise Outage(str(error)) from None
    members = (
        Batched(record.id, batch_id, call_id, label, record.text_id, caller.prompter.stamp)
        for call_id, call in calls.items()
        for label, case in call.cases.items()
        for record in case
    )
    with caller.store.write() as db:
        unscored.add_batch(db, members)


def collect(caller: Caller, members: list[Batched]) -> None:
    """Take in the batches that have ended."""
    batches = defaultdict[str, dict[int, list[Batched]]](dict)
    for member in members:
        batches[member.batch_id].setdefault(member.call_id, []).append(member)
    for batch_id, calls in batches.items():
        try:
            results = caller.client.results(batch_id)
        except CallFailed as error:
            if error.status != 404:
                raise Outage(str(error)) from None
            results = {}  # results last 29 days, and belong to the account that asked
        for call_id, in_call in calls.items() if results is not None else ():
            with caller.store.write() as db:
                unscored.unbatch(db, call_id)
                _take(db, caller, in_call, (results or {}).get(str(call_id)))


def _take(db: Connection, caller: Caller, members: list[Batched], result: "MessageBatchResult | None") -> None:
    scores, reason = {}, "its batch did not answer."
    if result and result.type == "succeeded":
        budget.settle(db, members[0].call_id, result.message.usage, in_batch=True)
        try:
            scores, reason = read_scores(result.message, [member.label for member in members]), LEFT_OUT
        except BadReply as error:
            reason = str(error)
    elif result:
        spend.release(db, members[0].call_id)
    # What was asked under another profile stays owed.
    for member in (member for member in members if member.stamp == caller.prompter.stamp):
        if member.label in scores:
            caller.results.score(db, {member.posting_id: member.text_id}, scores[member.label])
        else:
            caller.results.fail(db, {member.posting_id: member.text_id}, reason)
