"""What a home holds is for its owner alone."""

import os

import pytest

from standin import Answer, Board, Job
from tests.support import User

pytestmark = pytest.mark.on_sqlite


@pytest.fixture
def open_folder(tmp_path):
    """A folder that was there before, under the usual umask."""
    before = os.umask(0o022)
    (tmp_path / "home").mkdir()
    yield tmp_path / "home"
    os.umask(before)


def open_to_others(home):
    return [path.name for path in home.iterdir() if path.stat().st_mode & 0o077]


def test_what_the_commands_make(open_folder, web):
    user = User(open_folder, web)
    for command in (["init", "--empty"], ["boards", "add", "https://jobs.ashbyhq.com/quillmark"], ["search", "cook"]):
        os.umask(0o022)
        user(*command)
    assert {"config.toml", "profile.md", "jobspiders.db"} < {path.name for path in open_folder.iterdir()}
    assert open_to_others(open_folder) == []


def test_what_scrapy_makes(open_folder, web):
    web.boards.append(board := Board("ashby", "quillmark", [Job("Cook")]))
    user, seen = User(open_folder, web), {}
    user.write("config.toml", "").chmod(0o600)
    user("boards", "add", board.url)
    os.umask(0o022)

    def look(ask):  # SQLite's own files are there only during the crawl
        seen.update({path.name: path.stat().st_mode & 0o077 for path in open_folder.iterdir()})
        return Answer.text("")

    web.pages["https://api.ashbyhq.com/robots.txt"] = look
    user.spawn("crawl", "all", program="scrapy")
    assert {"jobspiders.db-wal", "run.lock", "fetch.lock"} < seen.keys() and not any(seen.values())
    assert open_to_others(open_folder) == []
