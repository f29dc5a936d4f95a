"""The tables that record what was sent, and where."""

from sqlalchemy import Boolean, Column, ForeignKey, Table, and_, func, or_

from jobspiders.store.schema.crawl import partial_index, postings
from jobspiders.store.schema.types import Integer, Moment, Text, metadata

# Each posting that a channel has accepted.
deliveries = Table(
    "deliveries",
    metadata,
    Column("posting_id", ForeignKey(postings.c.id), primary_key=True),
    Column("channel", Text, primary_key=True),
    Column("sent_at", Moment, nullable=False),
    Column("refused", Boolean),  # the channel accepted only a notice that names the posting
    sqlite_with_rowid=False,
)

# The messages that the mail server deferred for one recipient. Each is kept until the server accepts it.
deferred_mail = Table(
    "deferred_mail",
    metadata,
    Column("recipient", Text, primary_key=True),
    Column("message_id", Text, primary_key=True),
    Column("message", Text, nullable=False),
    Column("deferred_at", Moment, nullable=False),
)

# The incidents that each channel has had a notice about. A row is deleted when its subject recovers.
sent_notices = Table(
    "sent_notices",
    metadata,
    Column("channel", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("incident", Text, primary_key=True),
    sqlite_with_rowid=False,
)

# The last success and failure of each channel, and of the tracker.
channels = Table(
    "channels",
    metadata,
    Column("name", Text, primary_key=True),
    Column("sent_at", Moment),
    Column("fingerprint", Text),
    Column("failed_at", Moment),
    Column("failures", Integer, nullable=False),
)

# A changed profile clears a closed posting's verdict, so having been announced or decided on counts as well.
CLOSED_MATCH = and_(
    # With the bare column, SQLite would choose the index of all closed postings.
    func.abs(postings.c.closed_at).is_not(None),
    or_(
        and_(postings.c.verdict == "queued", postings.c.filtered.is_(None)),
        *(postings.c[name].is_not(None) for name in ("shown_at", "sent_at", "decision")),
    ),
)

partial_index("closed_match", "closed_at", CLOSED_MATCH)
