"""What the store promises, in SQLite and in PostgreSQL."""

import json
import re
import threading
from contextlib import closing

import pytest

from jobspiders.home import Home
from jobspiders.store import postings
from jobspiders.store.locks import Locks
from tests import postgres as server
from tests.exports.indexes import take_snapshot
from tests.postgres import sql
from tests.support import wait_for


def row(number, title="Data Engineer", **more):
    text = f"<p>Python and SQL, number {number}.</p>"
    fields = {"title": title, "company": "Quillmark", "location": "Leeds, UK", "description_html": text}
    return {"url": f"https://quillmark.example/job?id={number}"} | fields | more


@pytest.fixture
def home(either_database, user):
    with closing(Home(user.home)) as home:
        assert home.store.is_shared == (either_database == "postgres")
        yield home


def test_there_is_one_writer_at_a_time(home, user):
    user.import_(row(1))

    def rename():
        for _ in range(10):
            with home.store.write() as db:
                [record] = postings.where(db)
                record.posting.title += "+"
                postings.save(db, [record], "posting")

    threads = [threading.Thread(target=rename) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    with home.store.read() as db:
        assert (postings.where(db)[0].posting.title.count("+"), postings.latest_revision(db)) == (40, 41)


def test_a_write_that_fails_is_undone(home, user):
    user.import_(row(1))
    with pytest.raises(ZeroDivisionError), home.store.write() as db:
        db.exec_driver_sql("UPDATE postings SET title = 'half written'")
        raise ZeroDivisionError
    assert list(user.by_title()) == ["Data Engineer"]


def test_a_held_view_does_not_change(home, user):
    user.import_(row(1))
    with home.store.view() as db:
        user.import_(row(2))
        assert len(postings.where(db)) == 1


def test_text_sorts_by_bytes_and_numbers_have_64_bits(home, user):
    user.import_(*(row(number, title) for number, title in enumerate(["a b", "B", "a.c", "ab", "É"])))
    with home.store.write() as db:
        db.exec_driver_sql("UPDATE postings SET fit = 5000000000")
        titles = db.exec_driver_sql("SELECT title FROM postings ORDER BY title").scalars().all()
        assert titles == ["B", "a b", "a.c", "ab", "É"]
        assert postings.by_ids(db, ["a\0b"]) == []


def test_the_commands(home, user, tmp_path):
    user.import_(row(1), row(1, url="https://boards.greenhouse.io/quillmark/jobs/7"), row(2, "Cook"))
    cook = user.by_title()["Cook"]["id"]
    user("mark", cook[:6], "applied", "--note", "By post")
    assert [(each["title"], each["stage"]) for each in user.json("ledger", "list")] == [("Cook", "applied")]
    assert user.json("stats")["postings"]["stored"] == 3
    for command, words in [
        (("review",), "Data Engineer"),
        (("show", cook), "By post"),
        (("why", cook), "Cook"),
        (("search", "cook"), "Cook"),
        (("report",), "Python"),
        (("gc",), "Deleted the descriptions of 0"),
        (("doctor",), "with 3 postings"),
    ]:
        output = user(*command).output
        assert words in output
        assert server.PASSWORD not in output
    assert "3 postings" in take_snapshot(user, tmp_path / "snapshot").output
    links = {each["url"]: each["is_duplicate"] for each in user.postings() if each["title"] == "Data Engineer"}
    assert links == {"https://boards.greenhouse.io/quillmark/jobs/7": False, row(1)["url"]: True}


def test_a_snapshot_is_imported(user, postgres, tmp_path):
    user.import_(row(1), row(2, "Cook"))
    take_snapshot(user, tmp_path / "snapshot")
    user.env |= {"JOBSPIDERS_HOME": str(tmp_path / "other"), "JOBSPIDERS_DATABASE_URL": postgres.emptied_database()}
    user("init", "--empty")
    assert "2 rows: 2 new" in user("import", tmp_path / "snapshot").output
    assert sorted(user.by_title()) == ["Cook", "Data Engineer"]


@pytest.mark.parametrize("either_database", ["postgres"], indirect=True)
class TestPostgres:
    def test_batches_come_from_a_cursor_on_the_server(self, home, user):
        user.import_(row(1), row(2))
        with home.store.read() as db:
            batches = postings.batches(db, size=1)
            next(batches)
            assert db.exec_driver_sql("SELECT count(*) FROM pg_cursors WHERE name <> ''").scalar() == 1

    def test_every_indexed_text_sorts_by_bytes(self, home):
        columns = "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public'"
        others = sql(home.database_url, f"{columns} AND data_type = 'text' AND collation_name IS NULL")
        indexed = sql(home.database_url, "SELECT tablename, indexdef FROM pg_indexes WHERE schemaname = 'public'")
        leading = {(table, column) for table, index in indexed for column in re.findall(r"\((\w+)", index)}
        assert leading.intersection(others) == set()

    def test_two_homes_cannot_run_on_one_database(self, home, user, tmp_path):
        user.env["JOBSPIDERS_HOME"] = str(tmp_path / "other")
        user("init", "--empty")
        with home.run_lock():
            assert "Another run is already running on postgresql://ana@" in user("run", status=1).output
        with closing(Home(tmp_path / "other")) as other, other.run_lock() as locks:
            assert locks.still_hold

    def test_a_silent_process_gives_up_its_locks_before_the_server_frees_them(self, home, monkeypatch):
        with monkeypatch.context() as frozen:
            for name, seconds in (("HEARTBEAT_INTERVAL", 600), ("SERVER_TIMEOUT", 2)):
                frozen.setattr(f"jobspiders.store.locks.{name}", seconds)
            silent = Locks(home.store)
            assert silent.take("a host")
        with closing(silent), closing(Locks(home.store)) as other:
            wait_for(lambda: other.take("a host"))
            monkeypatch.setattr("jobspiders.store.locks.CLIENT_TIMEOUT", 1.5)
            assert not silent.still_hold

    def test_locks_are_not_believed_in_once_their_session_has_ended(self, home):
        with closing(Locks(home.store)) as locks:
            assert locks.take("a host")
            sql(home.database_url, "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'")
            wait_for(lambda: not locks.still_hold)

    @pytest.mark.parametrize("work", ["claude", "digest"])
    def test_two_homes_on_one_database_take_turns(self, home, tmp_path, work):
        (tmp_path / "other").mkdir()
        (tmp_path / "other/config.toml").touch()
        with closing(Home(tmp_path / "other")) as other:
            with home.task_lock(work, wait=0) as first, other.task_lock(work, wait=0.2) as second:
                assert (first, second) == (True, False)
            with other.task_lock(work, wait=0) as third:
                assert third

    def test_a_backup_is_a_sqlite_home_that_can_be_moved_back(self, home, user, postgres, tmp_path):
        user("boards", "add", "https://jobs.lever.co/quillmark")
        user.import_(row(1, "データ Analyst"), row(2, "Cook"))
        user("mark", row(2)["url"], "applied", "--note", "By post")
        before = user.postings(), user.json("ledger", "list"), user.json("boards", "list")
        user("backup", tmp_path / "copy")
        assert [path.name for path in (tmp_path / "copy").glob("*.db*")] == ["jobspiders.db"]

        user.env |= {"JOBSPIDERS_HOME": str(tmp_path / "copy"), "JOBSPIDERS_DATABASE_URL": ""}
        assert (user.postings(), user.json("ledger", "list"), user.json("boards", "list")) == before
        user.env["JOBSPIDERS_DATABASE_URL"] = postgres.new_database()
        assert "Copy it there with `jobspiders move`" in user("stats", status=1).output
        user("move")
        assert (user.postings(), user.json("ledger", "list"), user.json("boards", "list")) == before

    def test_a_run_without_the_url_does_not_start_an_empty_store(self, home, user):
        user.env["JOBSPIDERS_DATABASE_URL"] = ""
        assert "store is in PostgreSQL. Set JOBSPIDERS_DATABASE_URL" in user("stats", status=1).output
        assert not home.store_path.exists()


@pytest.mark.on_sqlite
def test_a_move_keeps_every_row_and_ids_go_on(user, postgres):
    user("boards", "add", "https://jobs.lever.co/quillmark")
    user.import_(row(1, "データ \\N\tAnalyst"), row(2, "Cook"), row(3, "Baker"))
    user("mark", row(2)["url"], "applied", "--note", "Line one\nand two")
    before, url = json.dumps(user.postings("--text")), postgres.new_database()
    file = (user.home / "jobspiders.db").read_bytes()

    output = user("move", url).output
    assert "Moved 3 postings" in output
    assert server.PASSWORD not in output + (user.home / "store-is-in-postgresql.txt").read_text()
    assert (user.home / "jobspiders.db").read_bytes() == file
    assert "store is in PostgreSQL" in user("stats", status=1).output
    assert "has been moved already" in user("move", url, status=1).output

    user.env["JOBSPIDERS_DATABASE_URL"] = url
    assert json.dumps(user.postings("--text")) == before
    user("boards", "add", "https://jobs.lever.co/inkwell")
    user("mark", row(3)["url"], "applied")
    assert sql(url, "SELECT id, title FROM applications ORDER BY id") == [(1, "Cook"), (2, "Baker")]
    assert sql(url, "SELECT id FROM boards WHERE slug = 'inkwell'") == [(3,)]

    (user.home / "store-is-in-postgresql.txt").unlink()
    assert "The database is not empty" in user("move", status=1).output


@pytest.mark.on_sqlite
def test_a_move_that_fails_leaves_nothing_behind(user, postgres):
    user.import_(row(1))
    with closing(Home(user.home)) as home, home.store.write() as db:
        db.exec_driver_sql("UPDATE sightings SET misses = 'many'")
    url = postgres.emptied_database()
    assert "Nothing was moved" in user("move", url, status=1).output
    assert sql(url, "SELECT count(*) FROM postings") == [(0,)]
    assert len(user.postings()) == 1


@pytest.mark.on_sqlite
def test_another_programs_tables_are_left_alone(user, postgres):
    url = postgres.new_database()
    sql(url, "CREATE TABLE applications (loan integer)")
    assert "another program's table applications" in user("move", url, status=1).output


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("postgresql://ana:s3cret@127.0.0.1:{port}/jobs1", "password authentication failed"),
        ("postgres://ana@127.0.0.1:{port}/jobs1?password=s3cret", "password authentication failed"),
        ("postgresql://ana:s3cret@127.0.0.1:{closed}/jobs1", "Check that the server runs"),
        ("postgresql://ana:x@s3cret@127.0.0.1:{port}/jobs1", "%40 for an @"),
        ("postgresql://ana:s3cret/jobs1", "cannot be read"),
        ("mysql://ana:s3cret@127.0.0.1/jobs1", "cannot be read"),
        ("password=s3cret", "cannot be read"),
    ],
)
def test_a_bad_url_is_explained_and_not_shown(user, postgres, url, message):
    (user.home / "jobspiders.db").unlink(missing_ok=True)
    user.env["JOBSPIDERS_DATABASE_URL"] = url.format(port=postgres.port, closed=server.free_port())
    output = user("stats", status=1).output
    assert message in output
    assert "s3cret" not in output


@pytest.mark.on_sqlite
def test_the_config_names_the_database_but_not_its_password(user, postgres):
    url = postgres.emptied_database()
    (user.home / "jobspiders.db").unlink()
    user.write("config.toml", f'[store]\nurl = "{url}"\n')
    assert "holds a password" in user("stats", status=1).output
    bare = url.replace(f":{server.PASSWORD}", "")
    user.write("config.toml", f'[store]\nurl = "{bare}"\n')
    user.env["PGPASSWORD"] = server.PASSWORD
    user.import_(row(1))
    assert sql(url, "SELECT title FROM postings") == [("Data Engineer",)]
