"""One look at one board: reads a sample of it, and decides whether it has a match."""

import logging
from dataclasses import replace
from datetime import timedelta

from scrapy.crawler import Crawler

from jobspiders.errors import StoreError
from jobspiders.fetch.failures import Problem
from jobspiders.items import Board, utc_now
from jobspiders.rules.scouting import DEAD_INTERVAL, HOPELESS, Look, next_look_at, promise_of
from jobspiders.runner.scouting.backends import THROTTLE_STATUSES
from jobspiders.runner.scouting.matching import Matcher
from jobspiders.runner.scouting.reading import Sample, SampleReader
from jobspiders.runner.scouting.summaries import summarize

logger = logging.getLogger(__name__)

MAX_DESCRIPTIONS = 2  # fetched in one look, to confirm a match
POSTPONEMENT = timedelta(hours=1)


async def look_at(crawler: Crawler, matcher: Matcher, board: Board, last: Look) -> tuple[Look, Problem | None]:
    """Look at the board. Return what is now known about it, and the problem that the look met, if any."""
    try:
        reader = SampleReader(crawler, board, matcher.has_wanted_title)
        sample = await reader.read(matcher.search_words)
        has_match = await _has_match(reader, matcher, sample)
    except StoreError:
        raise
    except Exception as error:  # the directory's rows are untrusted, and one of them must not end scouting
        logger.info("Could not look at %s", board.url, exc_info=True)
        sample, has_match = Sample(problem=Problem("not_run", f"it could not be looked at ({error!r})")), False
    return after_look(last, sample, matcher, has_match=has_match), None if sample.is_disallowed else sample.problem


def after_look(last: Look, sample: Sample, matcher: Matcher, *, has_match: bool) -> Look:
    """Return the board's state after a look that saw `sample`."""
    now, problem = utc_now(), sample.problem
    if problem and not has_match and (problem.excused or problem.status in THROTTLE_STATUSES):
        return replace(last, due_at=now + POSTPONEMENT)  # this says nothing about the board
    look = replace(last, looked_at=now, outcome="match" if has_match else "nothing", reason=None)
    if problem and not sample.postings:
        # A board that fails twice in a row, and has never been read, is no more use than one that is gone.
        never_worked = last.outcome in ("failed", "dead") and last.summary is None
        is_dead = problem.status in (404, 410) or sample.is_disallowed or never_worked
        look.outcome, look.reason = "dead" if is_dead else "failed", problem.reason
        look.promise = HOPELESS if is_dead else look.promise
    else:
        if not sample.is_unchanged:
            look.summary = summarize(sample, matcher.home.roles.lexicon)
            # Until the profile changes, the same response has no match, however long ago it came.
            validator = None if has_match else sample.validator
            look.validator = validator and replace(validator, expires_at=now + DEAD_INTERVAL)
        look.promise = promise_of(look.summary, matcher.interests) if look.summary else look.promise
    look.due_at = next_look_at(look, now)
    return look


async def _has_match(reader: SampleReader, matcher: Matcher, sample: Sample) -> bool:
    """Return whether a posting is a match. Where a description could decide that, the best few are fetched."""
    candidates = matcher.candidates(sample.postings.values(), reader.board)
    fetched = 0
    for posting in candidates:
        # An excerpt may leave out the place, which the posting's own page then names.
        is_undecided = not posting.description_html or (
            posting.is_excerpt and not matcher.is_match(posting, reader.board)
        )
        if is_undecided and reader.spider.fetches_text() and fetched < MAX_DESCRIPTIONS:
            fetched += 1
            posting = await reader.with_description(posting)
        if matcher.is_match(posting, reader.board):
            return True
    return False
