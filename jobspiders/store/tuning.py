"""Reads what is needed to compare profiles: which open postings are matches, and the titles of those that are not."""

from sqlalchemy import Connection, func, or_, select

from jobspiders.items import MATCHES
from jobspiders.store.schema.crawl import PASSES, UNDECIDED, postings

# A posting that waits for Claude's score has passed every condition, and may be a match.
MATCH_VERDICTS = (*MATCHES, "waiting")


def match_ids(db: Connection) -> set[str]:
    """Return the ids of the open matches that have no decision."""
    query = select(postings.c.id).where(UNDECIDED, postings.c.verdict.in_(MATCH_VERDICTS))
    return set(db.scalars(query))


def count_matches(db: Connection, up_to: int) -> int:
    """Count the open matches, decided or not, and stop at `up_to`."""
    some = select(postings.c.id).where(PASSES, postings.c.verdict.in_(MATCH_VERDICTS)).limit(up_to).subquery()
    return db.execute(select(func.count()).select_from(some)).scalar_one()


def titles_of_others(db: Connection, limit: int) -> list[tuple[str, str]]:
    """Return the id and title of the open, undecided postings that are no match, the latest first."""
    is_no_match = or_(postings.c.filtered.is_not(None), postings.c.verdict.not_in(MATCH_VERDICTS))
    query = select(postings.c.id, postings.c.title).where(
        is_no_match, postings.c.closed_at.is_(None), postings.c.decision.is_(None)
    )
    return [
        (posting_id, title) for posting_id, title in db.execute(query.order_by(postings.c.revision.desc()).limit(limit))
    ]


def has_few_postings(db: Connection, most: int) -> bool:
    """Return whether the store holds no more than `most` postings, without counting them all."""
    return db.execute(select(postings.c.id).offset(most).limit(1)).first() is None
