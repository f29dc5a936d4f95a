import signal
from datetime import timedelta

from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.store import boards
from standin import Board, Job
from tests.support import wait_for


def set_condition(user, line):
    """In one step, so that `watch` never sees half a file."""
    user.write("draft.md", f"---\nprefilter:\n  {line}\n---\n").replace(user.home / "profile.md")


def test_watch_reads_what_is_due_follows_the_profile_and_stops_on_sigterm(user, web):
    board = Board("ashby", "quillmark", [Job("Cook")])
    set_condition(user, "include_titles: [baker]")
    user.watch(board)
    home = Home(user.home)
    with user.start("watch") as watch:
        try:
            wait_for(lambda: user.postings())
            with home.store.write() as db:
                (stored,) = boards.watched(db)
                assert stored.due_at - stored.read_at == timedelta(minutes=2)
                board.jobs.append(Job("Baker"))
                boards.change(db, stored.id, due_at=utc_now())
            wait_for(lambda: len(user.postings()) == 2)
            set_condition(user, "include_title: [cook]")
            wait_for(lambda: "the earlier settings hold" in home.log_path.read_text())
            set_condition(user, "include_titles: [cook]")
            assert any("Cook at Quillmark" in line for line in watch.stdout)
            watch.send_signal(signal.SIGTERM)
            assert "Traceback" not in watch.communicate(timeout=30)[1]
        finally:
            watch.kill()
            home.close()
    assert watch.returncode == 0
    assert [hit.role for hit in web.hits] == ["robots", "list", "list"]
