"""Change a store of the first format into the second."""

import re

import sqlalchemy as sa
from alembic import op

from jobspiders.rules.identity import short_hash

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_refused_and_deferred_mail()
    _add_aliases()
    _add_time_of_text_failure()
    _read_eightfold_details_again()
    _add_pause_start()
    _add_delisting()
    _add_shortfall()
    _add_changes()
    _alias_jobs_on_newly_known_hosts()
    _drop_feed_deadlines()
    _rename_tables_and_columns()


def _add_delisting() -> None:
    op.add_column("postings", sa.Column("delisted_at", sa.BigInteger))
    op.add_column("postings", sa.Column("delisted_reason", sa.Text))
    op.add_column("sightings", sa.Column("suspended", sa.Text))
    op.execute("UPDATE postings SET delisted_at = closed_at, delisted_reason = 'closed' WHERE closed_at IS NOT NULL")
    # The first format kept no date for a posting that closed while an application was under way.
    op.execute(
        """
        UPDATE postings
        SET delisted_reason = 'closed',
            delisted_at = coalesce((SELECT read_at FROM boards WHERE boards.id = postings.board_id), first_seen_at)
        WHERE closed_at IS NULL AND decision IN ('applied', 'interviewing', 'offer') AND NOT EXISTS (
            SELECT 1 FROM sightings
            WHERE posting_id = postings.id AND NOT lost
            AND kind = (SELECT max(kind) FROM sightings WHERE posting_id = postings.id)
        )
        """
    )


def _add_shortfall() -> None:
    integer = sa.Integer().with_variant(sa.BigInteger(), "postgresql")
    for name in ("shortfall", "shortfall_reads"):
        op.add_column("boards", sa.Column(name, integer, nullable=False, server_default="0"))


def _add_pause_start() -> None:
    op.add_column("pauses", sa.Column("began_at", sa.BigInteger))


def _add_changes() -> None:
    integer = sa.Integer().with_variant(sa.BigInteger(), "postgresql")
    text = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    op.create_table(
        "changes",
        sa.Column("id", integer),
        sa.Column("made_at", sa.BigInteger, nullable=False),
        *(sa.Column(name, text, nullable=False) for name in ("description", "before", "after")),
        sa.Column("undoes", integer),
        sa.Column("is_undone", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_changes"),
    )


def _add_aliases() -> None:
    text = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    op.create_table(
        "aliases",
        sa.Column("id", text, primary_key=True),
        sa.Column("posting_id", text, sa.ForeignKey("postings.id"), nullable=False, index=True),
    )


def _read_eightfold_details_again() -> None:
    """The first format did not join an Eightfold job to the job that it applies through. Its detail response does."""
    op.execute(
        "UPDATE postings SET text_owed = TRUE, text_failures = 0"
        " WHERE source = 'eightfold' AND kind = 5 AND apply_url IS NOT NULL AND alias IS NULL AND closed_at IS NULL"
    )


def _add_time_of_text_failure() -> None:
    op.add_column("postings", sa.Column("text_failed_at", sa.BigInteger))


def _add_refused_and_deferred_mail() -> None:
    text = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    op.add_column("deliveries", sa.Column("refused", sa.Boolean))
    op.create_table(
        "deferred_mail",
        sa.Column("recipient", text, nullable=False),
        sa.Column("message_id", text, nullable=False),
        sa.Column("message", text, nullable=False),
        sa.Column("deferred_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("recipient", "message_id", name="pk_deferred_mail"),
    )


def _alias_jobs_on_newly_known_hosts() -> None:
    """Lead the ids that these jobs' links now have to the postings that are stored under a hash of the link."""
    keys = {
        r"anz\.greenhouse\.io/[^/]+/jobs/(\d+)": "greenhouse::{}",
        r"\.rec\.pro\.ukg\.net/(\w+)/jobboard/.*[?&]opportunityid=([0-9a-f-]{36})": "ukg:{}:{}",
    }
    db, found = op.get_bind(), {}
    query = "SELECT id, url FROM postings WHERE url LIKE '%anz.greenhouse.io%' OR url LIKE '%.rec.pro.ukg.net%'"
    for posting_id, url in db.execute(sa.text(query)).all():
        for pattern, key in keys.items():
            if parts := re.search(pattern, url.lower()):
                found[short_hash(key.format(*parts.groups()))] = posting_id
    insert = """
        INSERT INTO aliases (id, posting_id) SELECT CAST(:id AS TEXT), CAST(:posting_id AS TEXT)
        WHERE NOT EXISTS (SELECT 1 FROM postings WHERE id = :id) AND NOT EXISTS (SELECT 1 FROM aliases WHERE id = :id)
    """
    for alias, posting_id in found.items():
        db.execute(sa.text(insert), {"id": alias, "posting_id": posting_id})


def _drop_feed_deadlines() -> None:
    """Forget the dates that SuccessFactors' feeds gave, which were only the day of the feed plus 30 days."""
    update = "UPDATE postings SET deadline = NULL WHERE source = 'successfactors' AND deadline LIKE :midnight"
    op.get_bind().execute(sa.text(update), {"midnight": "%T00:00:00Z%"})


def _rename_tables_and_columns() -> None:
    tables = {
        "claude_trouble": "claude_fault",
        "owed_blocks": "pending_blocks",
        "primers": "dictionaries",
        "share_reports": "node_reports",
        "shares": "node_jobs",
        "text_wishes": "fetch_requests",
        "told": "sent_notices",
    }
    columns = {
        "boards": {"trouble": "problem", "trouble_seconds": "problem_seconds"},
        "claude_batched": {"stamp": "prompt_hash"},
        "claude_rescores": {"stamp": "prompt_hash"},
        "node_jobs": {"orders": "config", "remarks": "messages"},
        "node_reports": {"share_id": "job_id"},
        "postings": {"stamp": "profile_hash", "text_owed": "description_pending"},
        "sent_notices": {"spell": "incident"},
        "summaries": {"likeness": "comparison_hash"},
    }
    op.drop_index("ix_postings_stamp")
    op.drop_index("ix_postings_owing_text")
    for old, new in tables.items():
        op.rename_table(old, new)
    for table, names in columns.items():
        for old, new in names.items():
            op.alter_column(table, old, new_column_name=new)
    op.create_index("ix_postings_profile_hash", "postings", ["profile_hash"])
    postings = sa.table("postings", *map(sa.column, ("filtered", "closed_at", "description_pending"))).c
    pending = postings.filtered.is_(None) & postings.closed_at.is_(None) & postings.description_pending.is_(True)
    op.create_index(
        "ix_postings_description_pending", "postings", ["board_id"], sqlite_where=pending, postgresql_where=pending
    )
