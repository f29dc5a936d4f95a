"""Writes Claude's scores and failures to the store. The user's decisions are never overwritten."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from sqlalchemy import Connection

from jobspiders.config.profile import Profile
from jobspiders.items import Record
from jobspiders.parsing.text import clean_line
from jobspiders.scoring.replies import Score
from jobspiders.scoring.sibling_groups import MAX_FAILURES
from jobspiders.scoring.verdicts import VERDICT_FIELDS, queue_unscored, set_verdict
from jobspiders.store import postings, unscored

MAX_REASONING_LENGTH, MAX_LABEL_LENGTH, MAX_SKILLS = 500, 40, 15
LEFT_OUT = "its reply gave no valid score."
GIVEN_UP = "Claude could not score this posting, so you have to decide on it."
_FIELDS = ("claude_score", "claude_failures", "claude_season", "role_tag", "skills_llm", *VERDICT_FIELDS)


@dataclass
class Results:
    """Stores the results of one run's calls, and counts them for its summary."""

    profile: Profile
    verdicts: Counter[str] = field(default_factory=Counter)
    failed: dict[str, str] = field(default_factory=dict)  # the reason, by posting id
    given_up: list[Record] = field(default_factory=list)

    def score(self, db: Connection, text_ids: Mapping[str, str | None], score: Score) -> None:
        """Store a score.

        `text_ids` maps each posting to the description that was sent; one that changed since is skipped.
        """
        records = _unchanged(db, text_ids)
        for record in records:
            record.claude_score, record.claude_failures = score.score, 0
            record.reasoning = _line(score.reasoning, MAX_REASONING_LENGTH)
            record.claude_season, record.role_tag = _line(score.season), _line(score.role_tag)
            record.skills_llm = tuple(dict.fromkeys(filter(None, map(_line, score.skills or ()))))[:MAX_SKILLS]
            if record.verdict:  # else the profile has changed meanwhile, and the local pass will set the verdict
                set_verdict(record, self.profile, claude_decides=True)
            self.verdicts[record.verdict or "pending"] += 1
            self.failed.pop(record.id, None)
        postings.save(db, records, *_FIELDS)
        unscored.finish(db, (record.id for record in records))

    def fail(self, db: Connection, text_ids: Mapping[str, str | None], reason: str, at_least: int = 0) -> None:
        """Count a failure for these postings, and give up on those that have failed too often."""
        records = _unchanged(db, text_ids)
        for record in records:
            record.claude_failures = max(record.claude_failures + 1, at_least)
            self.failed[record.id] = reason
        postings.save(db, records, "claude_failures")
        self.give_up(db, [record for record in records if record.claude_failures >= MAX_FAILURES])

    def give_up(self, db: Connection, records: list[Record]) -> None:
        """Queue postings without a score, since a failure says nothing against a job. An earlier score is kept."""
        for record in records:
            self.failed.pop(record.id, None)
            if record.verdict and record.claude_score is None:
                queue_unscored(record, GIVEN_UP)
        postings.save(db, records, *VERDICT_FIELDS)
        unscored.finish(db, (record.id for record in records))
        self.given_up += records

    def copy_from_siblings(self, db: Connection, pairs: Iterable[tuple[Record, Record]]) -> None:
        """Give the first record of each pair the score of the second, which is its sibling."""
        for record, sibling in pairs:
            labels = sibling.claude_season, sibling.role_tag, sibling.skills_llm
            self.score(
                db, text_ids_of([record]), Score(record.id, sibling.claude_score or 0, sibling.reasoning, *labels)
            )


def text_ids_of(records: Iterable[Record]) -> dict[str, str | None]:
    """Map each record's id to the id of its description."""
    return {record.id: record.text_id for record in records}


def _unchanged(db: Connection, text_ids: Mapping[str, str | None]) -> list[Record]:
    return [record for record in postings.by_ids(db, text_ids) if record.text_id == text_ids[record.id]]


def _line(text: str | None, max_length: int = MAX_LABEL_LENGTH) -> str | None:
    return clean_line(text or "")[:max_length] or None
