import signal
from datetime import timedelta

from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.store import boards
from standin import Board, Job
from tests.support import wait_for


def test_watch_reads_what_is_due_follows_the_profile_and_stops_on_sigterm(user, web):
    board = Board("ashby", "quillmark", [Job("Cook")])
    user.write("profile.md", "---\nprefilter:\n  include_titles: [baker]\n---\n")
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
            user.write("profile.md", "---\nprefilter:\n  include_title: [cook]\n---\n")
            wait_for(lambda: "the earlier settings hold" in home.log_path.read_text())
            user.write("profile.md", "---\nprefilter:\n  include_titles: [cook]\n---\n")
            assert any("Cook at Quillmark" in line for line in watch.stdout)
            watch.send_signal(signal.SIGTERM)
            assert "Traceback" not in watch.communicate(timeout=30)[1]
        finally:
            watch.kill()
            home.close()
    assert watch.returncode == 0
    assert [hit.role for hit in web.hits] == ["robots", "list", "list"]
