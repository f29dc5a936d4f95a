"""`watch` goes on through edits to its files and an outage of its store, and stops while Claude hangs."""

import signal
import socket
import threading

import pytest

from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.runner.watch_settings import KeptSettings
from standin import Board, Job
from tests.postgres import sql
from tests.support import User, wait_for


def only(title):
    return f"---\nprefilter:\n  include_titles: [{title}]\n---\n"


@pytest.mark.parametrize("name", ["profile.md", "config.toml", "skills.toml"])
def test_kept_settings_outlast_a_broken_or_missing_file(user, home, name):
    user.write("profile.md", only("cook"))
    user.write("config.toml", "[claude]\ndaily_cap = 0.2\n")
    user.write("skills.toml", 'other = ["Quill"]')
    settings, profile_hash = KeptSettings(home), Home(user.home).profile_hash
    assert settings.keep(settings.current())
    user.write(name, "---\n[")
    with pytest.raises(InputError, match=name):
        settings.keep(settings.current())
    (user.home / name).unlink()
    home = settings.make_home()
    assert (home.profile_hash, home.config.claude.daily_cap) == (profile_hash, 0.2)


def test_saves_during_a_restart_are_not_missed_and_do_not_end_watch(user):
    user.write("profile.md", only("baker"))
    user.watch(Board("ashby", "quillmark", [Job("Cook"), Job("Baker"), Job("Porter"), Job("Driver")]))
    kept = user.home / ".watch-settings" / "profile.md"
    with user.start("watch") as watch:
        try:
            wait_for(kept.exists)
            user.write("profile.md", only("cook"))
            wait_for(lambda: kept.read_text() == only("cook"))
            (user.home / "profile.md").unlink()
            assert any("is missing" in line and "earlier settings hold" in line for line in watch.stderr)
            user.write("profile.md", only("porter"))
            wait_for(lambda: kept.read_text() == only("porter"))
            assert watch.poll() is None
        finally:
            watch.kill()


@pytest.mark.on_sqlite
def test_watch_waits_for_postgresql_and_goes_on(web, postgres, tmp_path):
    user, url = User(tmp_path / "home", web), postgres.new_database()
    user.env["JOBSPIDERS_DATABASE_URL"] = url
    user("init", "--empty")
    user.watch(Board("ashby", "quillmark", [Job("Cook")]))
    web.latency = 1.5
    with user.start("watch") as watch:
        try:
            wait_for(lambda: web.hits)
            with postgres.stopped():
                assert any("waits, and then goes on" in line for line in watch.stderr)
            web.latency = 0
            wait_for(lambda: sql(url, "SELECT title FROM postings") == [("Cook",)])
            watch.send_signal(signal.SIGTERM)
            assert "Traceback" not in watch.communicate(timeout=30)[1]
        finally:
            watch.kill()
    assert watch.returncode == 0


def test_a_run_stops_on_sigterm_while_claude_hangs(user, web):
    user.write("secrets.env", "".join(f"{name}='{value}'\n" for name, value in web.claude_env.items()))
    user.write("profile.md", "I want to cook.")
    user.watch(Board("ashby", "quillmark", [Job("Cook")]))
    asked, released = threading.Event(), threading.Event()
    web.claude.reply = lambda _body: asked.set() or (released.wait(120) and "late")
    with user.start("run") as run:
        try:
            wait_for(asked.is_set)
            run.send_signal(signal.SIGTERM)
            assert "The run was stopped" in run.communicate(timeout=60)[1]
        finally:
            run.kill()
            released.set()
    assert user.json("stats")["undecided"]["waiting"] == 1


def test_a_signal_ends_a_run_whose_mail_server_hangs(user):
    user.watch(Board("ashby", "quillmark", [Job("Cook")]))
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        port = server.getsockname()[1]
        user.write(
            "config.toml", f'[email]\nhost = "127.0.0.1"\nport = {port}\nsecurity = "none"\nto = "me@example.org"\n'
        )
        with user.start("run") as run, server.accept()[0]:
            run.terminate()
            assert run.wait() == -signal.SIGTERM
