import random
import shutil
import subprocess
from datetime import timedelta

import pytest

from jobspiders.admin import config_file
from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.store import hosts, moving, postings
from jobspiders.triage.tuning import editing
from jobspiders.web.login import site_token

LONG_AGO, LATELY = timedelta(days=200), timedelta(days=5)


def texts(home):
    with home.store.read() as db:
        records = postings.with_text(db, postings.where(db))
    return {record.posting.title: record.posting.description_html for record in records}


def test_gc_trims_only_old_undecided_texts_and_frees_the_space(either_database, user, home, read):
    bulk = random.Random(0).randbytes(200_000).hex(" ", 4)
    listed = {"Open": "shared"}
    old = {"Old": bulk, "Twin": "shared", "Skipped": "kept"}
    read("firm", listed | old | {"Recent": "recent"}, LONG_AGO)
    user("mark", user.by_title()["Skipped"]["id"], "skipped", "--note", "Too far")
    for jobs, ago in [(listed | {"Recent": "recent"}, LONG_AGO)] * 3 + [(listed, LATELY)] * 3:
        read("firm", jobs, ago)
    with home.store.write() as db:
        for origin, ago in (("https://old.example", LONG_AGO), ("https://new.example", LATELY)):
            hosts.save_robots_file(db, origin, hosts.RobotsFile(b"", utc_now() - ago))
        before = postings.where(db)
    new_line = f"{utc_now():%Y-%m-%d %H:%M:%S},000 INFO new\n"
    user.write("jobspiders.log", f"2001-01-01 00:00:00,000 ERROR old\n  its traceback\n{new_line}")
    user.write("jobspiders.log.1", "2000-01-01 00:00:00,000 INFO older\n")

    trimmed = user.json("gc")
    assert (trimmed["postings"], trimmed["texts"], trimmed["robots_files"], trimmed["compacted"]) == (2, 1, 1, True)
    assert texts(home) == {"Open": "shared", "Old": None, "Twin": None, "Skipped": "kept", "Recent": "recent"}
    assert [path.read_text() for path in user.home.glob("*.log*")] == [new_line]
    with home.store.read() as db:
        if either_database == "sqlite":  # PostgreSQL keeps the space for reuse
            assert trimmed["bytes_freed"] > 200_000
            assert db.exec_driver_sql("PRAGMA freelist_count").scalar() == 0
        after = postings.where(db)
    assert sorted(map(lasting_parts, after)) == sorted(map(lasting_parts, before))

    read("firm", listed | old, timedelta())
    assert texts(home)["Old"] == bulk


@pytest.mark.on_sqlite
def test_gc_frees_space_that_is_scattered_over_pages_in_use(user, read):
    jobs = {f"Job {n}": random.Random(n).randbytes(2000).hex(" ", 4) for n in range(60)}
    for listed in [jobs] + [{title: text for title, text in jobs.items() if title[-1] not in "05"}] * 3:
        read("firm", listed, LONG_AGO)
    user("gc", "--days", 1000)
    before = (user.home / "jobspiders.db").stat().st_size
    assert user.json("gc")["texts"] == 12
    assert (user.home / "jobspiders.db").stat().st_size < before


def lasting_parts(record):
    return record.id, record.first_seen_at, record.closed_at, record.decision, record.note, record.facts


def test_gc_does_not_compact_during_a_run(user, home):
    with home.run_lock():
        assert "A run is in progress" in user("gc").output


def test_a_backup_during_a_write_is_complete_private_and_can_be_restored(either_database, user, home, read, tmp_path):
    read("firm", {"A": "text a", "B": "text b"}, LATELY)
    user("mark", user.by_title()["A"]["id"], "applied", "--note", "By mail")
    user.write("secrets.env", "ANTHROPIC_API_KEY=hush")
    user.write("skills.toml", 'other = ["Quill"]').chmod(0o644)
    before = user.postings()
    with home.run_lock(), home.store.write() as db:
        db.exec_driver_sql("UPDATE postings SET title = 'half written'")
        output = user("backup", tmp_path / "my backup").output
        db.rollback()
    modes = {path.name: path.stat().st_mode & 0o777 for path in (tmp_path / "my backup").iterdir()}
    assert modes == dict.fromkeys(("config.toml", "profile.md", "skills.toml", "jobspiders.db"), 0o600)
    assert (tmp_path / "my backup").stat().st_mode & 0o777 == 0o700

    home.close()
    shutil.rmtree(user.home)
    subprocess.run(output.splitlines()[2], shell=True, check=True)
    user.env["JOBSPIDERS_DATABASE_URL"] = ""
    assert user.postings() == before
    assert "By mail" in user("show", user.by_title()["A"]["id"]).output


def test_a_backup_is_consistent_while_the_store_is_written(either_database, home, read, tmp_path, monkeypatch):
    read("firm", {"A": "text a"}, LATELY)
    monkeypatch.setattr(moving, "PAGES_PER_BATCH", 5)
    (tmp_path / "copy").mkdir()
    steps = []

    def write_meanwhile(_task, done, left):
        steps.append(done)
        assert len(steps) < 100, "the copy keeps starting again"
        read("firm", {"A": f"changed {len(steps)}"}, LATELY)

    moving.to_file(home.store, tmp_path / "copy" / "jobspiders.db", write_meanwhile)
    monkeypatch.setenv("JOBSPIDERS_DATABASE_URL", "")
    assert len(steps) > 1
    assert texts(Home(tmp_path / "copy")) == {"A": "text a"}


def test_where_a_backup_goes(user, tmp_path):
    user("backup")
    [copy] = tmp_path.glob("jobspiders-backup-*")
    assert "not be overwritten" in user("backup", copy, status=1).output
    assert "inside the home" in user("backup", user.home / "copy", status=1).output
    assert set(tmp_path.iterdir()) == {user.home, copy}


def test_a_backup_has_everything_that_the_user_wrote(user, home, tmp_path):
    user.write("profile.md", "My first words.")
    user.write("config.toml", '[crawl]\nproxy = "http://ana:hush@proxy.example"\n')
    editing.save_profile(home, "My second words.\n")
    extra = ["lists/mine.csv", "../outside.csv", "https://a.example/b.csv", "~lists/missing.csv"]
    config_file.save(home, f"[directory]\nextra = {extra}\n")
    (user.home / "lists").mkdir()
    for name in ("lists/mine.csv", "lists/other.csv", "../outside.csv"):
        user.write(name, "url\n")
    site_token(home)
    copy = tmp_path / "copy"
    assert "Not copied" not in user("backup", copy).output
    files = {str(path.relative_to(copy)) for path in copy.rglob("*.*")} - {"jobspiders.db"}
    assert files == {"config.toml", "config.previous.toml", "profile.md", "profile.previous.md", "lists/mine.csv"}
    assert (copy / "profile.previous.md").read_text() == "My first words."
    assert (copy / "config.previous.toml").read_text() == '[crawl]\nproxy = "http://proxy.example"\n'
