"""The clock ran ahead while something was stored, and has since been corrected."""

from datetime import timedelta

import pytest

from jobspiders.fetch.hosts import Hosts, Refused
from jobspiders.items import utc_now
from jobspiders.rules.health import is_paused
from jobspiders.scoring import budget
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, hosts, spend
from standin import Board, Job

AHEAD = timedelta(hours=8)


def due(home):
    with home.store.read() as db:
        return [board.slug for board in boards.watched(db, due_by=utc_now())]


def test_a_board_that_was_read_in_the_future_is_due_once(either_database, user, home, read):
    read("ahead", {"Cook": "text"}, -AHEAD)
    read("fresh", {"Cook": "text"}, timedelta(seconds=-20))
    assert due(home) == ["ahead"]
    ages = {board["company"]: (board["health"], board["age_seconds"]) for board in user.json("stats")["boards"]}
    assert ages == {"Ahead": ("unread", None), "Fresh": ("good", 0)}
    with home.store.read() as db:
        resting = {board.slug: is_paused(board, utc_now(), min_interval=3600) for board in boards.watched(db)}
    assert resting == {"ahead": False, "fresh": True}

    read("ahead", None, timedelta())
    assert due(home) == []
    with home.store.read() as db:
        assert all(board.good_at <= board.read_at for board in boards.watched(db))


def test_a_pause_that_began_in_the_future_is_over(home):
    with home.store.write() as db:
        for host, began_at in (("ahead.example", utc_now() + AHEAD), ("paused.example", utc_now())):
            hosts.save_pause(db, host, hosts.Pause(began_at + timedelta(hours=1), "is busy", began_at))
    known = Hosts(catalogue(), home.store)
    known.check_not_paused("ahead.example")
    with pytest.raises(Refused, match="is busy"):
        known.check_not_paused("paused.example")


def test_calls_dated_in_the_future_count_today_and_not_for_ever(home):
    with home.store.write() as db:
        spend.reserve(db, "claude-haiku-5-5", 1.0, utc_now() + timedelta(days=365))
        assert budget.reserve(db, 1.0, {"model": "claude-haiku-5-5", "max_tokens": 100}) is None
        assert spend.spent_since(db, utc_now() + timedelta(days=1)) == 0


def test_a_robots_file_from_the_future_is_fetched_again(user, web, home):
    user.watch(Board("ashby", "quillmark", [Job("Cook")]))
    with home.store.write() as db:
        barring = hosts.RobotsFile(b"User-agent: *\nDisallow: /", utc_now() + AHEAD)
        hosts.save_robots_file(db, "https://api.ashbyhq.com", barring)
    assert user.run()["new"] == 1
