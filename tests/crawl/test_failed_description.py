"""A posting whose detail request fails waits for its description, but not for ever."""

from datetime import timedelta

import pytest

from jobspiders.items import utc_now
from jobspiders.store import pending
from standin import Board, Job
from tests.delivery.servers import Inbox

NO_CLEARANCE = "---\nprefilter:\n  exclude_clearance: true\n---\n"
SECRET = "<p>An active Top Secret security clearance is required.</p>"


def test_a_posting_is_not_announced_before_its_text_arrives(user, web):
    user.write("profile.md", NO_CLEARANCE)
    board = Board("workday", "quillmark", [Job("Analyst", html=SECRET), Job("Cook")], fault="details-fail")
    user.watch(board)
    assert user.run()["matches"] == []
    board.fault = None
    assert [match["title"] for match in user.run()["matches"]] == ["Cook"]


@pytest.mark.parametrize("clock_change", [timedelta(minutes=61), timedelta(hours=-8)])
def test_after_the_wait_the_digest_says_that_the_text_was_not_read(user, web, monkeypatch, clock_change):
    with Inbox() as inbox:
        user.write("config.toml", inbox.settings())
        user.watch(Board("workday", "quillmark", [Job("Cook")], fault="details-fail"))
        user.run()
        user("digest")
        assert not inbox.mails
        monkeypatch.setattr(pending, "utc_now", lambda: utc_now() + clock_change)
        user("digest")
        (mail,) = inbox.mails
    assert "its text was not read" in mail.text and "its text was not read" in mail.html.lower()
