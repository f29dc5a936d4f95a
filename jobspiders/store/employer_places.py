"""Where the employers of one board list their jobs."""

from sqlalchemy import Connection, func, select

from jobspiders.store.schema.crawl import postings, sightings

MAX_POSTINGS = 50_000  # only an aggregator or an import has more, and these are sample enough


def locations_by_company(db: Connection, board_id: int) -> list[tuple[str | None, str, int]]:
    """Return each company and location of a board with its number of postings, the most frequent first."""
    columns = select(postings.c.company, postings.c.location).join(sightings, sightings.c.posting_id == postings.c.id)
    rows = columns.where(sightings.c.board_id == board_id, postings.c.location != "").limit(MAX_POSTINGS).subquery()
    query = select(rows.c.company, rows.c.location, func.count()).group_by(rows.c.company, rows.c.location)
    ordered = query.order_by(func.count().desc(), rows.c.location)
    return [(company, location, count) for company, location, count in db.execute(ordered)]
