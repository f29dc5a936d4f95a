"""The columns and rows of the warehouse's two tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from jobspiders.items import Record
from jobspiders.parsing.urls import address
from jobspiders.reports import demand
from jobspiders.rules.posting_fields import FIELDS, reader
from jobspiders.rules.sources import Sources
from jobspiders.rules.visibility import is_withheld
from jobspiders.store import boards, ledger, postings
from jobspiders.store.posting_json import cluster_fields

Row = dict[str, Any]

_TEXT, _WORD, _WORDS = "Nullable(String)", "LowCardinality(Nullable(String))", "Array(LowCardinality(String))"
_TIME = "Nullable(DateTime64(0, 'UTC'))"
_DEMAND = dict(zip(demand.Figures._fields, ("UInt32", "UInt32", "Float64", "Float64"), strict=True))
OFFERS = {
    "id": "String",
    "source": "LowCardinality(String)",
    "company": _TEXT,
    "slug": _TEXT,
    "host": _WORD,
    "listing_url": "String",
    "apply_url": "String",
    "title": "String",
    "canonical_title": "String",
    "location": _TEXT,
    "countries": _WORDS,
    "remote": "Nullable(Bool)",
    "seniority": _WORD,
    "pay_min": "Nullable(Float64)",
    "pay_max": "Nullable(Float64)",
    "pay_currency": _WORD,
    "pay_period": _WORD,
    "posted_at": _TIME,
    "first_seen_at": "DateTime64(0, 'UTC')",
    "closed_at": _TIME,
    "cluster_id": "String",
    "is_duplicate": "Bool",
    "duplicate_of": _TEXT,
    "embedding_provider": _WORD,
    "ai_model": _WORD,
    "ats_kind": _WORD,
    "url_class": _WORD,
    "url_score": "Nullable(UInt8)",
    "skills_base": _WORDS,
    "skills_extended": _WORDS,
    "skills_llm": _WORDS,
    **_DEMAND,
    **{f"postings_{name}": kind for name, kind in _DEMAND.items()},
    "mlflow_run_id": _WORD,
    "loaded_at": "DateTime64(0, 'UTC')",
}
APPLICATIONS = {
    "id": "UInt64",
    "posting_id": _TEXT,
    "company": _TEXT,
    "title": _TEXT,
    "canonical_title": _TEXT,
    "url": _TEXT,
    "applied_at": _TIME,
    "channel": _WORD,
    "stage": "LowCardinality(String)",
    "mlflow_run_id": _WORD,
    "loaded_at": "DateTime64(0, 'UTC')",
}
_RENAMED = {"url": "listing_url", "link_class": "url_class", "link_score": "url_score"}  # the column of a field
_read_fields = reader((name for name in FIELDS if name == "pay" or _RENAMED.get(name, name) in OFFERS), public=False)


@dataclass
class LoadTotals:
    """Running totals of what was loaded, from which the MLflow metrics are computed."""

    postings: int = 0
    applications: int = 0
    duplicates: int = 0
    links: int = 0
    link_points: int = 0
    extended_skills: int = 0

    def add(self, offer: Row) -> None:
        self.postings += 1
        self.duplicates += offer["is_duplicate"]
        self.links += offer["url_score"] is not None
        self.link_points += offer["url_score"] or 0
        self.extended_skills += len(offer["skills_extended"])

    def metrics(self) -> dict[str, float]:
        """Return the counts and means. A mean over no rows is left out."""
        means = {
            "duplicate_rate": (self.duplicates, self.postings),
            "mean_url_score": (self.link_points, self.links),
            "mean_extended_skills": (self.extended_skills, self.postings),
        }
        counts = {"postings": self.postings, "applications": self.applications}
        return counts | {name: total / number for name, (total, number) in means.items() if number}


def offers(db: Connection, sources: Sources, now: datetime) -> Iterator[Row]:
    """Yield a row for every posting, listed or closed."""
    by_title = demand.by_title(db, now)
    for batch in postings.everything(db, closed_too=True):
        records = [record for record in batch if not is_withheld(record)]
        clustered = cluster_fields(db, [record.id for record in records], public=False)
        their_boards = boards.by_ids(db, (record.board_id for record in records))
        for record in records:
            own, title = their_boards[record.board_id], demand.canonical_title(record.posting.title)
            board = own if own.kind.is_employers_own else sources.board_at(record.link)
            applied, posted = by_title.get(title, demand.Demand())
            yield {
                "slug": board and board.slug,
                "canonical_title": title,
                **_posting_columns(record),
                **clustered[record.id],
                **applied._asdict(),
                **{f"postings_{name}": figure for name, figure in posted._asdict().items()},
            }


def applications(db: Connection) -> Iterator[Row]:
    """Yield a row for every application in the ledger."""
    for each in ledger.applications(db):
        stated = ("id", "posting_id", "company", "title", "url", "applied_at", "channel", "stage")
        title = each.title and demand.canonical_title(each.title)
        yield {name: getattr(each, name) for name in stated} | {"canonical_title": title}


def _posting_columns(record: Record) -> Row:
    row, at = _read_fields(record), address(record.posting.url)
    pay = row.pop("pay") or {}
    return {
        **{_RENAMED.get(name, name): value for name, value in row.items()},
        **{f"pay_{name}": pay.get(name) for name in ("min", "max", "currency", "period")},
        "host": at and at.host,
        "closed_at": record.closed_at,  # unlike in an export, also set for a posting whose board was removed
    }
