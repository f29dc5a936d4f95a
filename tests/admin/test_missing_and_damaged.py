"""A home's files are moved away, damaged or read-only."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from jobspiders.admin.backups import without_passwords
from jobspiders.config import environment, seen_files
from jobspiders.home import Home
from standin import Board, Job

pytestmark = pytest.mark.on_sqlite


@pytest.mark.parametrize("name", ["profile.md", "config.toml"])
def test_a_missing_settings_file_is_an_error_but_can_be_backed_up(user, tmp_path, name):
    (user.home / name).rename(tmp_path / name)
    for command in ("run", "review", "score", "doctor"):
        assert f"{name} is missing" in user(command, status=1).output
    user("backup", tmp_path / "copy")
    (tmp_path / name).rename(user.home / name)
    user("review")


def test_a_home_made_by_hand_needs_only_one_of_the_files(tmp_path):
    (tmp_path / "profile.md").write_text("Baker")
    for _ in range(2):
        with closing(Home(tmp_path)) as home:
            assert (home.store.is_shared, home.config.claude.daily_cap, home.profile.prose) == (False, 1, "Baker")


@pytest.mark.parametrize("size", [0, 1, 100, 20_000])
def test_a_truncated_store_is_refused_and_left_alone(user, size):
    os.truncate(user.home / "jobspiders.db", size)
    for command in ("run", "backup", "doctor", "review", "init"):
        assert "restore a backup" in user(command, status=1).output.lower()
    assert (user.home / "jobspiders.db").stat().st_size == size


def test_a_deleted_store_is_created_again_only_by_init(user):
    user.write("jobspiders.log", "")
    (user.home / "jobspiders.db").unlink()
    assert "Restore a backup" in user("run", status=1).output
    user("init", "--empty")
    user("review")


def test_the_backup_of_a_damaged_store_fails_and_leaves_nothing(user, home, read, tmp_path):
    read("firm", {"Cook": "text"}, timedelta())
    home.close()
    with closing(sqlite3.connect(home.store_path)) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'texts'")
    with home.store_path.open("r+b") as file:
        file.seek((page - 1) * 16384)
        file.write(bytes(16384))
    assert "damaged" in user("backup", tmp_path / "backups" / "copy", status=1).output
    assert list((tmp_path / "backups").iterdir()) == []


def test_a_backup_has_known_files_only_and_no_password(user, tmp_path):
    for name in ("secrets.env~", ".secrets.env.swp", "secrets.env.bak", "config.toml.orig", "keys.txt"):
        user.write(name, "hush")
    (user.home / "opportunities").mkdir()
    user.write("opportunities/notes.md", "Call Ana")
    user.write("config.toml", '[crawl]\nproxy = "http://ana:hush@proxy.example:3128"\n')
    output = user("backup", tmp_path / "copy").output
    files = [path for path in (tmp_path / "copy").rglob("*") if path.is_file()]
    assert {path.name for path in files} == {"config.toml", "profile.md", "jobspiders.db", "notes.md"}
    assert Home(tmp_path / "copy").config.crawl.proxy == "http://proxy.example:3128"
    assert "config.toml.orig, keys.txt" in output


@pytest.mark.parametrize(
    ("line", "cleaned"),
    [
        ('proxy = "http://ana:p@ss/w#rd@proxy.example"', 'proxy = "http://proxy.example"'),
        ("repository = 'https://ghp_hush@git.example/a/b'", "repository = 'https://git.example/a/b'"),
        ('cdp_url = "wss://b.example/?a=1&apiKey=hush"', 'cdp_url = "wss://b.example/?a=1&apiKey="'),
        ('# url = "postgresql://ana:hush@db/jobs"', '# url = "postgresql://ana@db/jobs"'),
        ('# password = "hush"', '# password = ""'),
        ('repository = "ssh://git@git.example:22/a"', None),
        ('contact = "https://social.example:8443/@ana"', None),
    ],
)
def test_passwords_are_removed_from_a_config(line, cleaned):
    assert without_passwords(line) == (cleaned or line)


@pytest.mark.skipif(not shutil.which("unshare"), reason="it mounts a folder read-only")
@pytest.mark.parametrize("is_open", [False, True])
def test_a_home_on_a_read_only_mount_can_be_read_but_not_changed(user, home, read, tmp_path, is_open):
    if subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("this system allows no user namespaces")
    read("firm", {"Cook": "text", "Baker": "text too"}, timedelta())
    user.write("profile.md", "---\nprefilter:\n  include_titles: [cook]\n---\n")
    if not is_open:
        home.close()
    script = """h=$JOBSPIDERS_HOME; mount --bind $h $h && mount -o remount,bind,ro $h &&
        $0 review && $0 export -o $1/jobs.csv && $0 backup $1/copy && ! $0 boards remove firm"""
    command = ["unshare", "-rm", "sh", "-c", script, Path(sys.executable).with_name("jobspiders"), tmp_path]
    done = subprocess.run(command, env=os.environ | user.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert ("Cook" in done.stdout, "Baker" in done.stdout, "Traceback" in done.stderr) == (True, False, False)
    assert "Baker" in (tmp_path / "jobs.csv").read_text()
    user.env["JOBSPIDERS_HOME"] = str(tmp_path / "copy")
    assert set(user.by_title()) == {"Cook", "Baker"}


def test_move_refuses_while_the_store_is_open_elsewhere(user, postgres):
    user.watch(Board("ashby", "quillmark", [Job("Cook")]))
    url = postgres.new_database()
    with user.start("serve", "--port", "0") as site:
        try:
            assert "http://" in site.stdout.readline()
            assert "Stop it, and try again" in user("move", url, status=1).output
        finally:
            site.kill()
    assert "1 board" in user("move", url).output


@pytest.mark.parametrize(
    "saved",
    [
        b"ANTHROPIC_API_KEY='sk-1'\n",
        b"\xef\xbb\xbfANTHROPIC_API_KEY=sk-1\r\n",
        b'export ANTHROPIC_API_KEY = "sk-1"  # mine',
        "ANTHROPIC_API_KEY='sk-1'\r\n".encode("utf-16"),
    ],
)
def test_every_command_reads_the_key_from_secrets_env(user, read, saved):
    (user.home / "secrets.env").write_bytes(saved)
    user.write("profile.md", "I want to cook.")
    read("firm", {"Cook": "text"}, timedelta())
    assert user.json("review") == []
    assert user.json("stats")["undecided"]["waiting"] == 1
    assert "ANTHROPIC_API_KEY" not in os.environ


def test_the_shell_overrides_secrets_env_and_a_broken_line_is_refused(user, home, monkeypatch):
    user.write("secrets.env", "ANTHROPIC_API_KEY='file'\n")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "shell")
    with environment.loaded(home.secrets_path):
        assert home.config.claude.key == "shell"
    user.write("secrets.env", "ANTHROPIC_API_KEY='hush\n")
    output = user("review", status=1).output
    assert "line 1" in output
    assert "hush" not in output


def test_a_file_that_a_home_never_had_is_not_missed(user):
    (user.home / "profile.md").unlink()
    (user.home / seen_files.FILE_NAME).unlink()
    user.import_({"title": "Cook", "url": "https://quillmark.example/1"})
    assert "is missing" not in user("review").output
    with closing(sqlite3.connect(user.home / "jobspiders.db")) as db, db:
        db.execute("UPDATE postings SET profile_hash = 'dqec.h7wbbo'")  # as the first release stored it
    assert "is missing" not in user("review").output


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_a_truncated_profile_is_an_error_and_a_blank_one_is_not(user, is_upgraded):
    user.write("profile.md", "---\nprefilter:\n  include_titles: [baker]\n---\n")
    user.import_({"title": "Cook", "url": "https://quillmark.example/1"})
    if is_upgraded:
        (user.home / seen_files.FILE_NAME).unlink()
    user.write("profile.md", "")
    assert "profile.md is empty" in user("review", status=1).output
    user.write("profile.md", "\n")
    assert "Cook" in user("review").output
