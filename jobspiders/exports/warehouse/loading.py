"""Loads the postings and the ledger into ClickHouse, as one MLflow run."""

from collections.abc import Iterator
from contextlib import nullcontext
from datetime import datetime

from jobspiders import __version__
from jobspiders.errors import needs_extra
from jobspiders.exports.warehouse import tables as warehouse
from jobspiders.exports.warehouse.mlflow import Tracking
from jobspiders.exports.warehouse.tables import LoadTotals, Row
from jobspiders.formatting import Progress, progress_counter
from jobspiders.home import Home
from jobspiders.ingest import deferred
from jobspiders.ingest.duplicates import groups
from jobspiders.rules.sources import Sources

OFFERS, APPLICATIONS = "job_offers_ai", "applications"


def load(
    home: Home, url: str, sources: Sources, now: datetime, progress: Progress, *, tracked: bool
) -> tuple[LoadTotals, str | None]:
    """Replace the warehouse's tables, and return the totals and the MLflow run's id.

    ClickHouse and MLflow must both respond before any table is changed.
    """
    with needs_extra("clickhouse"):
        from jobspiders.exports.warehouse.clickhouse import Server, connect
    server, tracking = Server.at(url), Tracking(home) if tracked else None
    totals, metrics = LoadTotals(), dict[str, float]()
    parameters = {"clickhouse": server, "cluster_threshold": home.config.clusters.threshold, "jobspiders": __version__}
    with connect(server) as tables:
        tables.check_ownership([OFFERS, APPLICATIONS])
        deferred.save_facts(home, progress)
        groups.catch_up(home, progress)
        with tracking.run(parameters, metrics) if tracking else nullcontext() as run_id, home.store.view() as db:
            run_columns: Row = {"mlflow_run_id": run_id, "loaded_at": now}
            offers = _counted(warehouse.offers(db, sources, now), totals, progress)
            tables.fill(OFFERS, warehouse.OFFERS, (row | run_columns for row in offers))
            applications = [row | run_columns for row in warehouse.applications(db)]
            tables.fill(APPLICATIONS, warehouse.APPLICATIONS, applications)
            tables.swap_in()
            totals.applications = len(applications)
            metrics |= totals.metrics()
    return totals, run_id


def _counted(offers: Iterator[Row], totals: LoadTotals, progress: Progress) -> Iterator[Row]:
    advance = progress_counter(progress, "Loading postings")
    for offer in offers:
        totals.add(offer)
        advance(1)
        yield offer
