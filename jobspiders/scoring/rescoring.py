"""Scores the undecided postings again. Each keeps its old score until the new one arrives."""

import time
from itertools import chain
from math import ceil
from typing import NamedTuple

from jobspiders.formatting import Progress
from jobspiders.scoring import budget, prices
from jobspiders.scoring.batches import MIN_BATCH_SIZE
from jobspiders.scoring.calls import USUAL_TOKENS
from jobspiders.scoring.prompt import Prompter
from jobspiders.scoring.scorer import Scorer
from jobspiders.scoring.sibling_groups import SiblingGroup, group_siblings, pack
from jobspiders.store import unscored

CHARACTERS_PER_TOKEN = 3.5
MAX_SAMPLED_CALLS = 200
MIN_POLL_INTERVAL, MAX_POLL_INTERVAL = 0.5, 60.0  # seconds


class Plan(NamedTuple):
    """What a rescore would do and cost, for the user to confirm."""

    postings: int
    cost: float  # an estimate, in US dollars, of what is not yet paid for
    left_today: float
    in_batches: bool
    resumes: bool


def plan(scorer: Scorer) -> Plan:
    """Plan a rescore. An unfinished one is resumed, unless the profile or model has changed since."""
    settings, caller = scorer.settings, scorer.caller
    with scorer.home.store.read() as db:
        unfinished = unscored.unfinished(db, caller.prompter.prompt_hash)
        records = unfinished or unscored.undecided(db)
        paid = {
            member.posting_id for member in unscored.in_batches(db) if member.prompt_hash == caller.prompter.prompt_hash
        }
        left = max(0.0, budget.left_today(db, settings.daily_cap))
    groups = group_siblings(record for record in records if record.id not in paid)
    in_batch = settings.takes_batches and len(groups) >= MIN_BATCH_SIZE
    cost = _estimate_cost(caller.prompter, groups, in_batch=in_batch) if groups else 0.0
    return Plan(len(records), cost, left, in_batch, resumes=bool(unfinished))


def _estimate_cost(prompter: Prompter, groups: list[SiblingGroup], *, in_batch: bool) -> float:
    """Estimate what scoring these groups costs. If they need many calls, only an even sample of those is written."""
    packed, cost = pack(groups), 0.0
    sample = packed[:: ceil(len(packed) / MAX_SAMPLED_CALLS)]
    for call in chain.from_iterable(map(prompter.calls, sample)):
        sent = (len(call.system) + len(call.question)) / CHARACTERS_PER_TOKEN
        cost += prices.cost(prompter.settings.model, sent, USUAL_TOKENS[1] * len(call.groups), in_batch=in_batch)
    return cost * len(groups) / sum(map(len, sample))


def rescore(scorer: Scorer, planned: Plan, progress: Progress, *, wait: bool) -> int:
    """Carry out a plan, and return how many postings are still to be scored again."""
    store, prompt_hash, pause = scorer.home.store, scorer.caller.prompter.prompt_hash, MIN_POLL_INTERVAL
    if not planned.resumes:
        with store.write() as db:
            unscored.mark_for_rescore(db, prompt_hash)
    while True:
        scorer.score_all(last=True, progress=progress)
        with store.read() as db:
            left, has_batch = len(unscored.unfinished(db, prompt_hash)), bool(unscored.in_batches(db))
        if not (wait and has_batch) or scorer.fault:
            return left
        progress("Waiting for the batch", planned.postings - left, left)
        time.sleep(pause)
        pause = min(MAX_POLL_INTERVAL, 2 * pause)
