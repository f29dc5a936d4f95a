"""Migrates a store to the current format. Alembic is slow to import, so it is loaded only for an older store."""

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, select

from jobspiders.errors import StoreError
from jobspiders.store.schema import REVISION, metadata

_version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def is_current(db: Connection) -> bool:
    return _revision(db) == REVISION


def upgrade(db: Connection) -> None:
    """Create the tables in an empty database, or migrate an older store. Refuse a newer or a foreign one."""
    revision = _revision(db)
    if revision is None or not inspect(db).has_table("sightings"):
        if taken := sorted({*metadata.tables, _version.name}.intersection(inspect(db).get_table_names())):
            raise StoreError(f"The database has another program's table {taken[0]}. Give jobspiders one of its own.")
        metadata.create_all(db)
        _version.create(db)
        db.execute(_version.insert().values(version_num=REVISION))
    elif revision > REVISION:
        raise StoreError("This store was written by a newer jobspiders. Upgrade jobspiders to open it.")
    else:
        migrate(db)


def migrate(db: Connection) -> None:
    """Run the Alembic migrations that the store has not had yet."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "jobspiders.store:migrations")
    command.upgrade(config, REVISION)


def _revision(db: Connection) -> str | None:
    return db.scalar(select(_version)) if inspect(db).has_table(_version.name) else None
