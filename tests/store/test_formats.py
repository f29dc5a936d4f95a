"""A home of each released format, as `tools.keep_format` kept it, opens whole and announces nothing again."""

import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from jobspiders.store import Store
from jobspiders.store.schema import metadata
from standin import Job
from tests.delivery.servers import Inbox
from tests.store import kept_home
from tools.keep_format import FORMATS

pytestmark = pytest.mark.on_sqlite


def restore(user, dump):
    for file in user.home.glob("jobspiders.db*"):
        file.unlink()
    with closing(sqlite3.connect(user.home / "jobspiders.db")) as store:
        store.executescript(dump)
    user.write("profile.md", kept_home.PROFILE)


@pytest.fixture(params=sorted(path.stem for path in FORMATS.glob("*.sql")))
def upgraded(request, user):
    restore(user, (FORMATS / f"{request.param}.sql").read_text(encoding="utf-8"))
    return user


def indexes(db):
    return set(db.exec_driver_sql("SELECT sql FROM sqlite_master WHERE type = 'index'"))


@pytest.mark.filterwarnings("ignore:.*expression-based index")  # Alembic skips them, so `indexes` compares them
def test_each_format_is_migrated_to_the_schema(upgraded):
    with closing(Store(upgraded.home / "jobspiders.db")) as store, store.read() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == [], "this change needs a migration"
        with closing(Store(upgraded.home / "new.db")) as new, new.read() as new_db:
            assert indexes(db) == indexes(new_db), "this change needs a migration"


def test_postings_decisions_and_the_ledger_are_kept(upgraded):
    postings = {posting["id"]: posting for posting in upgraded.postings()}
    assert len(postings) == 11
    applied = postings["ugen7jbh76mx"]
    assert (applied["title"], applied["pay"]["min"]) == ("Data Engineer", 41000)
    assert "you move freight data" in applied["description_html"]
    assert {key: (each["decision"], each["note"]) for key, each in postings.items() if each["decision"]} == {
        "ugen7jbh76mx": ("interviewing", "through a referral"),
        "odgvi6cgqbxg": ("starred", None),
        "ypg4gtkkuahq": ("skipped", "too far"),
    }
    ledger = {(row["company"], row["stage"]) for row in upgraded.json("ledger", "list")}
    assert ledger == {("Quillmark", "interviewing"), ("Kestrow Systems", "interviewing")}
    assert len(upgraded.json("boards", "list")) == 4


def test_the_next_run_announces_only_what_is_new(upgraded):
    boards = kept_home.boards()
    upgraded.web.boards.extend(boards)
    for board in boards:
        board.jobs.append(Job("Route Engineer", "Leeds, UK", f"<p>Plan routes at {board.company}.</p>"))
    new_links = {board.job_url(board.jobs[-1]) for board in boards}
    with Inbox() as inbox:
        upgraded.write("config.toml", inbox.settings())
        summary = upgraded.run("--all")
        upgraded("digest")
        assert set(inbox.links) == new_links
    assert {posting["url"] for posting in summary["matches"]} == new_links
    assert (summary["new"], summary["changed"], summary["closed"]) == (4, 0, 0)


def test_a_store_of_a_later_format_is_refused(user):
    restore(user, (FORMATS / "0001.sql").read_text(encoding="utf-8").replace("'0001'", "'9999'"))
    assert "newer jobspiders" in user("export", status=1).stderr
