"""A store of each format so far, as `tools.keep_format` kept it, opens whole."""

import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from jobspiders.store import Store, migrations
from jobspiders.store.schema import metadata
from tools.keep_format import FORMATS, POSTING

pytestmark = pytest.mark.on_sqlite


def restore(user, dump):
    for file in user.home.glob("jobspiders.db*"):
        file.unlink()
    with closing(sqlite3.connect(user.home / "jobspiders.db")) as store:
        store.executescript(dump)


def indexes(db):
    return set(db.exec_driver_sql("SELECT sql FROM sqlite_master WHERE type = 'index'"))


@pytest.mark.filterwarnings("ignore:.*expression-based index")  # Alembic skips them, so `indexes` compares them
@pytest.mark.parametrize("revision", sorted(path.stem for path in FORMATS.glob("*.sql")))
def test_each_format_comes_to_the_schema_with_its_data(user, revision):
    restore(user, (FORMATS / f"{revision}.sql").read_text(encoding="utf-8"))
    with closing(Store(user.home / "jobspiders.db")) as store, store.write() as db:
        migrations.migrate(db)
        assert compare_metadata(MigrationContext.configure(db), metadata) == [], "this change needs a migration"
        with closing(Store(user.home / "new.db")) as new, new.read() as new_db:
            assert indexes(db) == indexes(new_db), "this change needs a migration"
    (posting,) = user.postings()
    assert (posting["description_html"], posting["pay"]["min"]) == (POSTING["description_html"], 41000)
    assert (posting["decision"], posting["note"]) == ("applied", "through a referral")
    assert [board["slug"] for board in user.json("boards", "list")] == ["quillmark"]


def test_a_store_of_a_later_format_is_refused(user):
    restore(user, (FORMATS / "0001.sql").read_text(encoding="utf-8").replace("'0001'", "'9999'"))
    assert "newer jobspiders" in user("export", status=1).stderr
