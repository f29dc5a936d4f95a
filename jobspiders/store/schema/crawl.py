"""The tables that a crawl fills. Columns are named after the fields of `Board`, `Posting` and `Record`."""

from datetime import datetime
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Float,
    ForeignKey,
    Index,
    LargeBinary,
    Table,
    and_,
    event,
    false,
    func,
    literal_column,
)

from jobspiders.items import CacheValidator, Facts, Kind, Pay
from jobspiders.rules.credits import NOT_REPUBLISHABLE
from jobspiders.rules.visibility import NEEDS_DESCRIPTION, WITHHELD
from jobspiders.store.schema.types import Integer, Json, KindCode, Moment, Text, metadata

boards = Table(
    "boards",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("source", Text, nullable=False),
    Column("slug", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("company", Text),
    Column("kind", KindCode, nullable=False),
    Column("watched", Boolean, nullable=False),
    Column("configured", Boolean, nullable=False),
    Column("discovers", Boolean, nullable=False),
    Column("starred", Boolean, nullable=False),
    Column("careers_url", Text),
    Column("cursor", Text),
    Column("validator", Json(CacheValidator)),
    Column("outcome", Text),
    Column("reason", Text),
    Column("listed", Integer, nullable=False),
    Column("had_postings", Boolean, nullable=False),
    Column("read_at", Moment),
    Column("good_at", Moment),
    Column("due_at", Moment, index=True),
    Column("failing_since", Moment),
    Column("problem", Text),
    Column("problem_seconds", Integer, nullable=False),
    Column("fill_rates", Json(dict[str, float]), nullable=False),
    Column("shortfall", Integer, nullable=False, server_default="0"),
    Column("shortfall_reads", Integer, nullable=False, server_default="0"),
    Column("paused", Boolean, nullable=False, server_default=false()),
)

postings = Table(
    "postings",
    metadata,
    Column("id", Text, primary_key=True),
    Column("alias", Text),
    Column("board_id", ForeignKey(boards.c.id), nullable=False),
    Column("source", Text, nullable=False),
    Column("kind", KindCode, nullable=False),
    Column("first_seen_at", Moment, nullable=False),
    Column("delisted_at", Moment),
    Column("delisted_reason", Text),
    Column("closed_at", Moment),
    Column("revision", BigInteger, nullable=False, index=True),  # rises with each change to what is public
    Column("repost_of", Text),
    Column("content_key", Text, index=True),
    Column("sibling_key", Text),
    Column("filtered", Text),
    Column("profile_hash", Text, nullable=False, index=True),
    Column("recheck_at", Moment),
    Column("text_id", Text),
    Column("description_pending", Boolean, nullable=False),
    Column("text_failures", Integer, nullable=False),
    Column("text_failed_at", Moment),
    Column("backlog", Boolean, nullable=False),
    Column("verdict", Text),
    Column("score", Integer),
    Column("fit", Integer, nullable=False),
    Column("priority", Float, nullable=False, server_default="0"),
    Column("reasoning", Text),
    Column("to_check", Json(tuple[str, ...]), nullable=False, server_default="[]"),
    Column("criteria_score", Integer),
    Column("claude_score", Integer),
    Column("claude_failures", Integer, nullable=False),
    Column("claude_season", Text),
    Column("role_tag", Text),
    Column("skills_llm", Json(tuple[str, ...]), nullable=False),
    Column("decision", Text),
    Column("skip_reason", Text),
    Column("note", Text),
    Column("decided_at", Moment),
    Column("shown_at", Moment),
    Column("sent_at", Moment),
    Column("source_id", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("company", Text),
    Column("location", Text),
    Column("posted_at", Moment),
    Column("posted_before", Moment),
    Column("deadline", Json(datetime)),  # with its offset, since the day that it ends on depends on that
    Column("department", Text),
    Column("employment_type", Text),
    Column("seniority", Text),
    Column("workplace", Text),
    Column("countries", Json(tuple[str, ...]), nullable=False),
    Column("pay", Json(Pay)),
    Column("sponsorship", Text, nullable=False),
    Column("apply_url", Text),
    Column("edition", Text),
    Column("is_excerpt", Boolean, nullable=False),
    Column("citizenship", Boolean, nullable=False),
    Column("term", Text),
    Column("degrees", Json(tuple[str, ...]), nullable=False, server_default="[]"),
    Column("personal_url", Text),
    Column("facts", Json(Facts), nullable=False),
    Column("facts_pending", Boolean, nullable=False, server_default=false()),
)

# An employer's first descriptions: the zstd dictionary of all its others. It never changes while it is in use.
dictionaries = Table(
    "dictionaries",
    metadata,
    Column("employer", Text, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

# Descriptions, compressed, each stored once under its hash.
texts = Table(
    "texts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("employer", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

# The plain text of a description, compressed against its HTML. A description need not have a row here.
plain_texts = Table(
    "plain_texts",
    metadata,
    Column("id", ForeignKey(texts.c.id, ondelete="CASCADE"), primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

# Which board lists which posting, and how many reads have missed it.
sightings = Table(
    "sightings",
    metadata,
    Column("board_id", ForeignKey(boards.c.id), primary_key=True),
    Column("row_id", Text, primary_key=True),
    Column("posting_id", ForeignKey(postings.c.id), nullable=False, index=True),
    Column("kind", KindCode, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("misses", Integer, nullable=False),
    Column("missing_since", Moment),
    Column("lost", Boolean, nullable=False),
    Column("suspended", Text),
    sqlite_with_rowid=False,
)

# Further ids of postings, such as those that a posting had on other boards or before its board renumbered it.
aliases = Table(
    "aliases",
    metadata,
    Column("id", Text, primary_key=True),
    Column("posting_id", ForeignKey(postings.c.id), nullable=False, index=True),
)

# What the owner has taken down. `key` is a posting's id or content key, or the key of an employer or of its board.
takedowns = Table(
    "takedowns",
    metadata,
    Column("name", Text, primary_key=True),  # the posting's id, or the employer's name
    Column("key", Text, primary_key=True),
    Column("is_employer", Boolean, nullable=False),
    Column("reason", Text, nullable=False),
    Column("at", Moment, nullable=False),
)

# The postings whose description a user is waiting for.
fetch_requests = Table("fetch_requests", metadata, Column("posting_id", ForeignKey(postings.c.id), primary_key=True))

robots = Table(
    "robots",
    metadata,
    Column("origin", Text, primary_key=True),
    Column("body", LargeBinary, nullable=False),
    Column("fetched_at", Moment, nullable=False),
)

# Hosts that asked for a longer pause than a run waits for.
pauses = Table(
    "pauses",
    metadata,
    Column("slot", Text, primary_key=True),
    Column("until", Moment, nullable=False),
    Column("reason", Text, nullable=False),
    Column("began_at", Moment),
)

PASSES = and_(postings.c.filtered.is_(None), postings.c.closed_at.is_(None))
IS_WITHHELD = func.substr(func.coalesce(postings.c.filtered, ""), 1, len(WITHHELD)) == WITHHELD
PUBLIC = and_(postings.c.kind != Kind.MAIL, postings.c.source.not_in(NOT_REPUBLISHABLE), ~IS_WITHHELD)
UNDECIDED = and_(PASSES, postings.c.decision.is_(None))
# With the bare column, a search for the few unshown or unsent matches would walk this index of all, for its order.
IN_A_QUEUE = and_(UNDECIDED, func.length(postings.c.verdict).is_not(None))
FILTERED = and_(postings.c.filtered.is_not(None), postings.c.closed_at.is_(None))
# The reason is a literal, since a partial index is not used for a bound value.
SCOPE_PENDING = and_(
    postings.c.filtered == literal_column(f"'{NEEDS_DESCRIPTION}'"),
    postings.c.closed_at.is_(None),
    postings.c.description_pending.is_(True),
)
FACTS_PENDING = postings.c.facts_pending.is_(True)
NEWEST_FIRST = func.coalesce(postings.c.posted_at, postings.c.first_seen_at).desc()
BEST_FIRST = (postings.c.priority.desc(), NEWEST_FIRST)


def partial_index(name: str, columns: str, condition: ColumnElement[bool], *then: ColumnElement[Any]) -> None:
    """Index the postings that meet a condition, so that finding pending work is fast in a store of any size."""
    index = Index(f"ix_postings_{name}", *(postings.c[each] for each in columns.split()), *then, sqlite_where=condition)
    # Naming an option imports its dialect, which is slow for PostgreSQL.
    event.listen(index, "before_create", lambda *_, **__: index.dialect_kwargs.update(postgresql_where=condition))


partial_index("alias", "alias", postings.c.alias.is_not(None))
partial_index("recheck", "recheck_at", postings.c.recheck_at.is_not(None))
partial_index("facts_pending", "revision", FACTS_PENDING)
partial_index("closed", "closed_at", postings.c.closed_at.is_not(None))
partial_index("decided", "decided_at", postings.c.decision.is_not(None))
partial_index("description_pending", "board_id", and_(PASSES, postings.c.description_pending.is_(True)))
partial_index("scope_pending", "board_id", SCOPE_PENDING)
partial_index("siblings", "sibling_key", and_(postings.c.sibling_key.is_not(None), postings.c.closed_at.is_(None)))
partial_index("filtered", "first_seen_at", FILTERED)
partial_index("queue", "verdict", IN_A_QUEUE, *BEST_FIRST)
partial_index("verdict", "verdict", PASSES)
# The second column makes the planner prefer these two to the one above.
partial_index("unshown", "verdict shown_at", and_(UNDECIDED, postings.c.shown_at.is_(None)))
partial_index("unsent", "verdict sent_at", and_(UNDECIDED, postings.c.sent_at.is_(None)))
