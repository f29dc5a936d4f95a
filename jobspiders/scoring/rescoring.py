"""Has what is undecided judged again. Each posting keeps its score until the new one arrives."""

import time
from typing import NamedTuple

from jobspiders.scoring import budget, prices
from jobspiders.scoring.batches import LARGE_SET
from jobspiders.scoring.calls import USUAL_TOKENS
from jobspiders.scoring.scorer import Judge, Progress
from jobspiders.scoring.sibling_groups import cases_of
from jobspiders.store import unscored

CHARACTERS_A_TOKEN = 3.5
FIRST_POLL, SLOWEST_POLL = 0.5, 60.0  # seconds


class Plan(NamedTuple):
    postings: int
    cost: float  # an estimate, in US dollars, of what is not yet paid for
    left_today: float
    in_batches: bool
    resumes: bool


def plan(judge: Judge) -> Plan:
    """Goes on with a rescore that is unfinished, unless the profile or model has changed since."""
    settings, caller = judge.settings, judge.caller
    with judge.home.store.read() as db:
        unfinished = unscored.unfinished(db, caller.prompter.stamp)
        records = unfinished or unscored.undecided(db)
        paid = {member.posting_id for member in unscored.in_batches(db) if member.stamp == caller.prompter.stamp}
        left = max(0.0, budget.left_today(db, settings.daily_cap))
    cases = cases_of(record for record in records if record.id not in paid)
    in_batch, cost = settings.takes_batches and len(cases) >= LARGE_SET, 0.0
    for call in caller.calls(cases):
        sent = (len(call.system) + len(call.question)) / CHARACTERS_A_TOKEN
        cost += prices.cost(settings.model, sent, USUAL_TOKENS[1] * len(call.cases), in_batch=in_batch)
    return Plan(len(records), cost, left, in_batch, resumes=bool(unfinished))


def rescore(judge: Judge, planned: Plan, progress: Progress, *, wait: bool) -> int:
    """Returns how many postings are still to be judged again."""
    store, stamp, pause = judge.home.store, judge.caller.prompter.stamp, FIRST_POLL
    if not planned.resumes:
        with store.write() as db:
            unscored.set_aside(db, stamp)
    while True:
        judge.judge(last=True, progress=progress)
        with store.read() as db:
            left, has_batch = len(unscored.unfinished(db, stamp)), bool(unscored.in_batches(db))
        if not (wait and has_batch) or judge.trouble:
            return left
        progress("Waiting for the batch", planned.postings - left, left)
        time.sleep(pause)
        pause = min(SLOWEST_POLL, 2 * pause)
