"""Queries on the filters that the user has saved under a name."""

from sqlalchemy import Connection, select

from jobspiders.store.schema.review import views
from jobspiders.store.statements import upsert


def by_name(db: Connection) -> dict[str, str]:
    """Return the options of each view as JSON, in the order of their names."""
    return {row.name: row.options for row in db.execute(select(views).order_by(views.c.name))}


def save(db: Connection, name: str, options: str | None) -> None:
    """Store a view, or with None remove it."""
    if options:
        upsert(db, views, [{"name": name, "options": options}])
    else:
        db.execute(views.delete().where(views.c.name == name))
